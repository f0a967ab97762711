import type { Random } from "./random";

const SYLLABLES =
  "al ar ba co de du en ex fi fo ga in ka lo ma ne op pa qu re si ta ty ul va ve wi xo yo ze".split(" ");
const VERBS = "visit get emit fold lower build check parse handle create compute try match expand".split(" ");

/** The nth word of a made-up language. Early words are short, as common ones are. */
export function word(rank: number): string {
  let text = "";
  for (let rest = rank + SYLLABLES.length; rest > 0; rest = Math.floor(rest / SYLLABLES.length)) {
    text += SYLLABLES[rest % SYLLABLES.length];
  }
  return text;
}

export function capitalized(rank: number): string {
  return word(rank).replace(/^./, (letter) => letter.toUpperCase());
}

export function sentence(random: Random, words: number): string {
  return random.times(words, () => word(random.skewed(60_000, 3))).join(" ");
}

export function methodName(random: Random): string {
  return random.pick(VERBS) + capitalized(random.skewed(3_000, 10)) + capitalized(random.skewed(3_000, 10));
}
