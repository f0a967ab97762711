/** Each term's hash, and how much it counts before its rarity is known. */
export type TermWeights = Map<number, number>;

/** The same, packed: lookups keep thousands of these in memory. */
export type Terms = { hashes: Int32Array; weights: Float32Array };

export const pack = (terms: TermWeights): Terms => ({
  // By way of an array, which is several times as fast as from an iterator.
  hashes: new Int32Array([...terms.keys()]),
  weights: new Float32Array([...terms.values()]),
});

/** How many profiles have each term. */
export type TermCounts = ReadonlyMap<number, number>;

/** From a quarter for a term that every profile has, to 1 for one that a single profile has. */
export type Rarity = (term: number) => number;

export type TermKind = "frame" | "pair" | "word" | "flag" | "input" | "text" | "stop" | "whole";

/** FNV-1a, as a signed 32-bit number. */
export function hashTerm(kind: TermKind, text: string): number {
  let hash = Math.imul(0x811c9dc5 ^ kind.charCodeAt(0) ^ (kind.length << 8), 0x01000193);
  for (let index = 0; index < text.length; index++)
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return hash | 0;
}

/** Every profile has this term, so its count is their number. */
export const EVERY_PROFILE = hashTerm("whole", "");

/** A term is judged as if this many other crashes lacked it, so that in a small index a shared one is not common. */
const UNSEEN_PROFILES = 50;

/** In a fuzzer's reports one crash may be most of the index, and its copies must still match. */
const LEAST_RARITY = 0.25;

export function rarityFrom(counts: TermCounts): Rarity {
  const scale = Math.log((counts.get(EVERY_PROFILE) ?? 0) + UNSEEN_PROFILES);
  return (term) => Math.max(1 - Math.log(counts.get(term) ?? 1) / scale, LEAST_RARITY);
}

/** The nth text counts n^-decay. A repeated one keeps its highest weight. */
export function addTerms(
  terms: TermWeights,
  kind: TermKind,
  texts: string[],
  weight = 1,
  decay = 0,
): TermWeights {
  texts.forEach((text, index) => {
    const term = hashTerm(kind, text);
    terms.set(term, Math.max(terms.get(term) ?? 0, weight * (index + 1) ** -decay));
  });
  return terms;
}

/** `DAGTypeLegalizer::run_v2` gives dag, type, legalizer, run and v2. */
export function splitWords(text: string | null): string[] {
  const words = text?.match(/AArch64|[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*/g) ?? [];
  return words.filter((word) => word.length > 1).map((word) => word.toLowerCase());
}
