import { wordConditions } from "./add-text";
import { allOf, anyOf, not, type Condition } from "./condition";
import type { Query } from "./query";

/** The longest words tell the most, and each one more costs two scans of the index. */
const RANKED_WORDS = 4;

/**
 * Ranks as conditions that share no report, the best first: the words are in the title; in the title, message,
 * pass or top frames; elsewhere. So ranking is exact for any number of matches, and can be paged by keyset.
 */
export function ranksOf({ phrases }: Query): Condition[][] {
  const words = phrases
    .flatMap((phrase) => {
      const inCause = wordConditions(phrase, "cause");
      return wordConditions(phrase, "title").map((title, index) => ({
        title,
        cause: inCause[index] ?? title,
      }));
    })
    .sort((a, b) => b.title.length - a.title.length)
    .slice(0, RANKED_WORDS);
  if (words.length === 0) return [[]];
  const inTitle = allOf(words.map(({ title }) => title));
  const inHead = allOf(words.map(({ title, cause }) => anyOf([title, cause])));
  return [[inTitle], [inHead, not(inTitle)], [not(inHead)]];
}
