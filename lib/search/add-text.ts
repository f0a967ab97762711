import { allOf, hasTerm, hasTermStarting, not, type Condition } from "./condition";
import type { Phrase, Query } from "./query";
import { fieldTerm, wordTerm } from "./terms";

/** The phrase's words that the index holds, each as found anywhere, or else in one of `fields`. */
export function wordConditions({ words, isStart }: Phrase, field?: string): Condition[] {
  return words.flatMap((word, index) => {
    const term = wordTerm(word);
    if (term === null) return [];
    const has = isStart && index === words.length - 1 ? hasTermStarting : hasTerm;
    return has(field ? fieldTerm(field, term) : term);
  });
}

export function addText(query: Query, phrase: Phrase, negated: boolean): void {
  const conditions = wordConditions(phrase);
  const indexDecides = phrase.words.length === 1 && conditions.length === 1;
  if (!indexDecides) query.checks.push({ ...phrase, negated });
  if (!negated) {
    query.conditions.push(...conditions);
    query.phrases.push(phrase);
  } else if (indexDecides) query.conditions.push(not(allOf(conditions)));
}
