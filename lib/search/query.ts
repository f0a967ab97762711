import { allOf, anyOf, hasTerm, hasTermStarting, not, type Condition } from "./condition";
import type { DateRange } from "./date-range";
import type { FilterValue } from "./entry-values";
import { EVERY_REPORT, fieldTerm, pairTerms, wordTerm } from "./terms";

/** Words that stand side by side. With `isStart`, the last may be the start of a longer word. */
export type Phrase = { words: string[]; isStart: boolean };

/** A phrase, or alternatives that hold a phrase or a date range. */
export type Check = (Phrase & { negated: boolean }) | { anyOf: Query[] };

export type Query = {
  /** What the index answers. All must hold. */
  conditions: Condition[];
  ranges: (DateRange & { field: "created" | "closed"; negated: boolean })[];
  /** What the index cannot tell, such as the order of words. It is checked report by report. */
  checks: Check[];
  /** The text that was asked for, to rank by and to mark in the results. */
  phrases: Phrase[];
  /** The filter values that were asked for, to say which of them no report has. */
  values: (FilterValue & { condition: Condition })[];
  /** How the query was understood, where that may surprise. */
  notes: string[];
};

export const emptyQuery = (): Query => ({
  conditions: [],
  ranges: [],
  checks: [],
  phrases: [],
  values: [],
  notes: [],
});

export const findsEverything = ({ conditions, ranges, checks }: Query): boolean =>
  conditions.length + ranges.length + checks.length === 0;

/** All of the conditions, in a form that starts from the index even when each is a negation. */
export function anchored(conditions: Condition[]): Condition {
  const anchor = conditions.every((condition) => condition.startsWith("!")) ? [hasTerm(EVERY_REPORT)] : [];
  return allOf([...anchor, ...conditions]);
}

/** The phrase's words that the index holds, as found anywhere, or in `field`. */
function wordConditions({ words, isStart }: Phrase, field?: string): Condition[] {
  return words.flatMap((word, index) => {
    const term = wordTerm(word);
    if (term === null) return [];
    const has = isStart && index === words.length - 1 ? hasTermStarting : hasTerm;
    return has(field ? fieldTerm(field, term) : term);
  });
}

/** Adds the phrase that was typed as `text`. */
export function addText(query: Query, text: string, phrase: Phrase, negated: boolean): void {
  const pairs = pairTerms(text).map((pair, index, all) =>
    phrase.isStart && index === all.length - 1 ? hasTermStarting(pair) : hasTerm(pair),
  );
  const isPair = phrase.words.length === 2 && pairs.length === 1;
  const conditions = isPair ? pairs : [...pairs, ...wordConditions(phrase)];
  const indexDecides = isPair || (phrase.words.length === 1 && conditions.length === 1);
  if (!indexDecides) query.checks.push({ ...phrase, negated });
  if (!negated) {
    query.conditions.push(...conditions);
    query.phrases.push(phrase);
  } else if (indexDecides) query.conditions.push(not(allOf(conditions)));
}

export function addAlternatives(query: Query, alternatives: Query[]): void {
  const meant = alternatives.filter((alternative) => !findsEverything(alternative));
  if (meant.length > 0) query.conditions.push(anyOf(meant.map(({ conditions }) => anchored(conditions))));
  if (meant.some(({ checks, ranges }) => checks.length + ranges.length > 0))
    query.checks.push({ anyOf: meant });
  query.phrases.push(...alternatives.flatMap(({ phrases }) => phrases));
  query.values.push(...alternatives.flatMap(({ values }) => values));
  query.notes.push(...alternatives.flatMap(({ notes }) => notes));
}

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
