import type { Phrase } from "./query";
import { innerWordsOf, placedWordsOf } from "./words";

export type Hit = { start: number; end: number };

type Placed = ReturnType<typeof placedWordsOf>[number];

const fits = (word: string, wanted: string, isStart: boolean): boolean =>
  isStart ? word.startsWith(wanted) : word === wanted;

function hitAt(words: Placed[], index: number, phrase: Phrase): Hit | null {
  const last = phrase.words.length - 1;
  const [first, final] = [words[index], words[index + last]];
  if (!first || !final) return null;
  const end = final.start + final.written.length;
  const isHere = phrase.words.every((wanted, i) =>
    fits(words[index + i]?.word ?? "", wanted, phrase.isStart && i === last),
  );
  if (isHere) return { start: first.start, end };
  const [wanted = ""] = phrase.words;
  if (last > 0 || !first.word.includes(wanted)) return null;
  const inner = innerWordsOf(first.written).find((word) => fits(word, wanted, phrase.isStart));
  return inner ? { start: Math.max(first.start, end - inner.length), end } : null;
}

/** Where the phrases stand in the text: in order, and never overlapping. */
export function findHits(text: string, phrases: Phrase[]): Hit[] {
  if (phrases.length === 0) return [];
  const words = placedWordsOf(text);
  const found = phrases.flatMap((phrase) => words.flatMap((_, index) => hitAt(words, index, phrase) ?? []));
  const hits: Hit[] = [];
  for (const hit of found.sort((a, b) => a.start - b.start)) {
    const previous = hits.at(-1);
    if (previous && hit.start <= previous.end + 1) previous.end = Math.max(previous.end, hit.end);
    else hits.push(hit);
  }
  return hits;
}
