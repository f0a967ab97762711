import { EVERY_PROFILE, type Evidence, type Terms } from "./evidence";

/** How many profiles have each term. */
export type TermCounts = ReadonlyMap<number, number>;

export function rarity(term: number, counts: TermCounts): number {
  return Math.log(((counts.get(EVERY_PROFILE) ?? 0) + 2) / ((counts.get(term) ?? 0) + 1));
}

function cosine(a: Terms, b: Terms, counts: TermCounts): number {
  const dot = (x: Terms, y: Terms): number =>
    [...x].reduce((sum, [term, weight]) => sum + weight * (y.get(term) ?? 0) * rarity(term, counts) ** 2, 0);
  return dot(a, b) / (Math.sqrt(dot(a, a) * dot(b, b)) || 1);
}

export function scoreEvidence(a: Evidence, b: Evidence, counts: TermCounts): number {
  return (
    (cosine(a.frames, b.frames, counts) +
      0.5 * cosine(a.message, b.message, counts) +
      0.3 * cosine(a.context, b.context, counts)) /
    1.8
  );
}
