import { allOf, hasTerm, hasTermStarting, not, type Condition } from "./condition";
import type { Phrase, Query } from "./query";
import { fieldTerm, pairTerms, wordTerm } from "./terms";

/** The phrase's words that the index holds, as found anywhere, or in `field`. */
export function wordConditions({ words, isStart }: Phrase, field?: string): Condition[] {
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
