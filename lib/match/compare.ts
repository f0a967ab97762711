import { namesAnOperation } from "@/lib/signature";
import { findConflicts, type Conflict } from "./conflicts";
import type { Features } from "./features";
import { sharedPassFlag } from "./passes";
import { hashTerm, type Rarity, type Terms } from "./terms";

export const CHANNELS = ["frames", "path", "words", "flags", "input"] as const;
type Channel = (typeof CHANNELS)[number];

/** Features whose terms are weighted by their rarity and scaled, so that comparing is only adding up. */
type Weighed = Features;

export type Comparison = {
  /** The crash that the query was compared with. */
  other: Features;
  /** Each from 0 to 1. */
  likeness: Record<Channel, number>;
  conflicts: Conflict[];
  /** Whether both stop in the same place, give or take the few frames by which a release build runs on. */
  sharesSite: boolean;
  sharesMessage: boolean;
  /** Whether the reproducer is the same, or the stack dumps show one place in one input. */
  sharesInput: boolean;
  sharesReproducer: boolean;
  /** Whether either is a failure that many bugs end in, such as a verifier's. */
  isBroad: boolean;
  /** Whether either is broad, or a message with next to no stack. */
  isGeneric: boolean;
  /** Whether a shared flag turns on a pass or a feature, as `-O2` and a target do not. */
  sharesFeature: boolean;
  /** The pass that crashed, if either names one. */
  pass: string | null;
  /** The shared flags that do more than choose that pass, a level or a target. */
  sharedOptions: string[];
};

/** A likeness of flags or input that chance does not bring. */
export const TELLING = 0.5;

/** Added to a squared length, so that sharing one common flag or name is not a perfect likeness. */
const LITTLE = 0.5;

const EVERYDAY_FLAG = /^-(?:O|std=|m?(?:triple|arch|cpu)|target)/;
const ROUTINE_OPTION = /^-(?:passes|p=|pass-pipeline|mattr|mabi)/;

/** A position, or a name too long to be `main`, `test` or one that a reducer made up. */
const TELLING_MARK = /^(?:\d+:\d+|\w{8,})$/;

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
export function weighQuery(features: Features, rarity: Rarity): Weighed {
  return { ...weigh(features, rarity), frames: toShares(features.frames, rarity, LITTLE) };
}

export function weigh(features: Features, rarity: Rarity): Weighed {
  return {
    ...features,
    path: toUnitLength(features.path, rarity, LITTLE),
    words: toUnitLength(features.words, rarity, LITTLE),
    flags: toUnitLength(features.flags, rarity, LITTLE),
    input: toUnitLength(features.input, rarity, LITTLE),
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

function reaches(one: Features, other: Features): boolean {
  return one.site.slice(0, 2).some((name) => other.nearSite.includes(name));
}

function isGeneric({ profile }: Features): boolean {
  return (
    profile.doubt !== null ||
    (profile.frames.length < 2 && profile.pass === null && !namesAnOperation(profile.message))
  );
}

/** An input that crashes in another way after a fix shows another bug. */
function sharesReproducer(a: Features, b: Features): boolean {
  const isShared = a.profile.fingerprints?.some((hash) => b.profile.fingerprints?.includes(hash));
  return isShared === true && findConflicts(a, b).length === 0;
}

export function likenessOf(query: Weighed, other: Weighed): Comparison["likeness"] {
  return {
    frames: containment(query.frames, other.frames),
    path: cosine(query.path, other.path),
    words: cosine(query.words, other.words),
    flags: flagsLikeness(query, other),
    input: sharesReproducer(query, other) ? 1 : cosine(query.input, other.input),
  };
}

export function compare(query: Weighed, other: Weighed): Comparison {
  const [a, b] = [query.profile, other.profile];
  const likeness = likenessOf(query, other);
  const pass = b.pass ?? a.pass;
  const flags = a.flags.filter((flag) => b.flags.includes(flag) && !EVERYDAY_FLAG.test(flag));
  const isSameReproducer = sharesReproducer(query, other);
  const sharesMessage = a.message !== null && a.message === b.message;
  return {
    other,
    likeness,
    conflicts: findConflicts(query, other),
    sharesSite: sharesMessage || reaches(query, other) || reaches(other, query),
    sharesMessage,
    sharesInput:
      isSameReproducer ||
      (likeness.input >= TELLING &&
        a.input.some((mark) => TELLING_MARK.test(mark) && b.input.includes(mark))),
    sharesReproducer: isSameReproducer,
    isBroad: a.doubt !== null || b.doubt !== null,
    isGeneric: isGeneric(query) || isGeneric(other),
    sharesFeature: flags.length > 0,
    pass,
    sharedOptions: flags.filter((flag) => !ROUTINE_OPTION.test(flag) && flag !== `-${pass}`),
  };
}
