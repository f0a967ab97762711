import type { Terms } from "./evidence";
import { rarity, type TermCounts } from "./score";

/** A posting list to read: how far, and what being on it is worth. */
export type Probe = { term: number; length: number; weight: number };

/** The postings that one lookup reads at most, whatever the size of the index. */
const POSTING_BUDGET = 4_000;

/** Reads the lists of the rarest terms whole, and shares what is left of the budget among the rest. */
export function planProbes(terms: Terms, counts: TermCounts): Probe[] {
  const known = [...terms]
    .map(([term, weight]) => ({ term, length: counts.get(term) ?? 0, weight: weight * rarity(term, counts) }))
    .filter(({ length }) => length > 0)
    .sort((a, b) => a.length - b.length || a.term - b.term);
  let left = POSTING_BUDGET;
  return known.map((probe, index) => {
    const length = Math.min(probe.length, Math.floor(left / (known.length - index)));
    left -= length;
    return { ...probe, length };
  });
}
