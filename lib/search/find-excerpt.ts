import type { Thread } from "@/lib/model/thread";
import { findHits } from "./find-hits";
import type { Phrase } from "./query";
import { fold } from "./words";

export type Excerpt = { place: string; text: string };

const BEFORE = 24;
const LENGTH = 200;
const MOST_TRIES = 20;

function textsOf({ posts }: Thread): Excerpt[] {
  return posts.flatMap(({ body, attachments = [] }, index) => [
    { place: index === 0 ? "Report" : "Comment", text: body },
    ...attachments.map(({ text }) => ({ place: "Attachment", text })),
  ]);
}

/** The words around the first place where a thread has the phrase. */
export function findExcerpt(thread: Thread, phrase: Phrase): Excerpt | null {
  const longest = phrase.words.reduce((best, word) => (word.length > best.length ? word : best), "");
  const reach = LENGTH + 2 * phrase.words.join(" ").length;
  let tries = MOST_TRIES;
  for (const { place, text } of textsOf(thread)) {
    // Folding may shift a position a little, which the reach allows for.
    const folded = fold(text);
    for (
      let at = folded.indexOf(longest);
      at >= 0 && tries-- > 0;
      at = folded.indexOf(longest, at + LENGTH)
    ) {
      const from = Math.max(0, at - reach);
      const near = text.slice(from, at + 2 * reach);
      const [hit] = findHits(near, [phrase]);
      if (!hit) continue;
      const lineStart = near.lastIndexOf("\n", hit.start) + 1;
      const start = Math.max(lineStart, hit.start - BEFORE);
      const cut = near.slice(start, start + LENGTH).replace(/\s+/g, " ");
      return { place, text: (start > lineStart ? `…${cut}` : cut.trimStart()).toWellFormed() };
    }
  }
  return null;
}
