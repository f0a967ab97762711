import { namesAnOperation } from "@/lib/signature";
import { findConflicts, type Conflict } from "./conflicts";
import type { Features } from "./features";
import { sharedPassFlag } from "./passes";
import { hashTerm, type Rarity, type Terms } from "./terms";

export const CHANNELS = ["frames", "path", "words", "flags", "input"] as const;
type Channel = (typeof CHANNELS)[number];

/** Evidence whose terms are weighted by their rarity and scaled, so that comparing is only adding up. */
type Weighed = Features;

export type Comparison = {
  /** Each from 0 to 1. */
  likeness: Record<Channel, number>;
  conflicts: Conflict[];
  /** Whether both stop in the same place, give or take the few frames by which a release build runs on. */
  sharesSite: boolean;
  /** Whether either could stand for many bugs: a verifier's failure, or a message with next to no stack. */
  isGeneric: boolean;
  /** Whether a shared flag turns on a pass or a feature, as `-O2` and a target do not. */
  sharesFeature: boolean;
};

/** Added to a squared length, so that sharing one common flag or name is not a perfect likeness. */
const LITTLE = 0.5;

const EVERYDAY_FLAG = /^-(?:O|std=|m?(?:triple|arch|cpu)|target)/;

function toUnitLength(terms: Terms, rarity: Rarity, little: number): Terms {
  const weighted: Terms = new Map();
  let squares = little;
  terms.forEach((weight, term) => {
    const value = weight * rarity(term);
    weighted.set(term, value);
    squares += value * value;
  });
  const length = Math.sqrt(squares);
  weighted.forEach((value, term) => weighted.set(term, value / length));
  return weighted;
}

function toShares(terms: Terms, rarity: Rarity, little: number): Terms {
  const weighted = [...terms].map(([term, weight]) => [term, weight * rarity(term) ** 2] as const);
  const total = weighted.reduce((sum, [, weight]) => sum + weight, little);
  return new Map(weighted.map(([term, weight]) => [term, weight / total]));
}

/** For the crash that is looked up. Of the others only `frames` is left as it is, since nothing reads its weights. */
export function weighQuery(evidence: Features, rarity: Rarity): Weighed {
  return { ...weigh(evidence, rarity), frames: toShares(evidence.frames, rarity, LITTLE) };
}

export function weigh(evidence: Features, rarity: Rarity): Weighed {
  return {
    ...evidence,
    path: toUnitLength(evidence.path, rarity, LITTLE),
    words: toUnitLength(evidence.words, rarity, LITTLE),
    flags: toUnitLength(evidence.flags, rarity, LITTLE),
    input: toUnitLength(evidence.input, rarity, LITTLE),
  };
}

function cosine(a: Terms, b: Terms): number {
  let sum = 0;
  a.forEach((weight, term) => (sum += weight * (b.get(term) ?? 0)));
  return sum;
}

/** The share of `a` that `b` has too. A stripped stack lacks frames, so what `b` has besides does not count. */
function containment(a: Terms, b: Terms): number {
  let sum = 0;
  a.forEach((share, term) => (sum += b.has(term) ? share : 0));
  return sum;
}

/** A debugger shows no command, but a pass's class in its frames stands for that pass's flag. */
function flagsLikeness(a: Weighed, b: Weighed): number {
  const flag = sharedPassFlag(a.profile.pass, b.profile.pass);
  const weights = flag ? [a, b].map(({ flags }) => flags.get(hashTerm("flag", flag)) ?? 0) : [];
  return Math.max(cosine(a.flags, b.flags), ...weights.map((weight) => weight ** 2));
}

function sharesSite(a: Features, b: Features): boolean {
  const reaches = (one: Features, other: Features): boolean =>
    one.site.slice(0, 2).some((name) => other.nearSite.includes(name));
  return (
    (a.profile.message !== null && a.profile.message === b.profile.message) || reaches(a, b) || reaches(b, a)
  );
}

function isGeneric({ profile }: Features): boolean {
  return (
    profile.doubt !== null ||
    (profile.frames.length < 2 && profile.pass === null && !namesAnOperation(profile.message))
  );
}

export function likenessOf(query: Weighed, other: Weighed): Comparison["likeness"] {
  return {
    frames: containment(query.frames, other.frames),
    path: cosine(query.path, other.path),
    words: cosine(query.words, other.words),
    flags: flagsLikeness(query, other),
    input: cosine(query.input, other.input),
  };
}

export function compare(query: Weighed, other: Weighed): Comparison {
  return {
    likeness: likenessOf(query, other),
    conflicts: findConflicts(query, other),
    sharesSite: sharesSite(query, other),
    isGeneric: isGeneric(query) || isGeneric(other),
    sharesFeature: query.profile.flags.some(
      (flag) => other.profile.flags.includes(flag) && !EVERYDAY_FLAG.test(flag),
    ),
  };
}
