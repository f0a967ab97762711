import { namesAnOperation } from "@/lib/signature";
import { findConflicts, type Conflict } from "./conflicts";
import type { Features } from "./features";
import { isTellingMark } from "./input-features";
import { sharedPassFlag } from "./passes";
import type { Profile } from "./profile";
import { hashTerm, type Rarity, type Terms } from "./terms";

export const CHANNELS = ["frames", "path", "words", "flags", "input", "text"] as const;
type Channel = (typeof CHANNELS)[number];

/** `share` is the term's part in the query, and `rarity` is the index's. */
type WeighedTerms = Map<number, { share: number; rarity: number }>;

/** The crash that is looked up, with its terms weighted by their rarity. */
export type Query = Features & { weighed: Record<Channel, WeighedTerms> };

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
  /** Whether it is the very log that is looked up, as far as the profiles show. */
  isCopy: boolean;
  /** Why many bugs could print either log, such as a verifier's or a message with next to no stack. */
  broadReason: string | null;
  /** Whether either is an assertion's failure. */
  hasAssertion: boolean;
  /** The pass that crashed, if either names one. */
  pass: string | null;
  /** Whether both logs show that passes ran. */
  areInPasses: boolean;
  /** The shared flags that turn on a pass or a feature, as `-O2` and a target do not. */
  sharedFlags: string[];
};

/** A likeness of flags or input that chance does not bring. */
export const TELLING = 0.5;

/** Added to a squared length, so that sharing one common flag or name is not a perfect likeness. */
const LITTLE = 0.5;

/** Stands for the rarity of a term that the query lacks, so that a lookup needs the counts of its own terms only. */
const USUAL_RARITY = 0.6;

const EVERYDAY_FLAG = /^-(?:O|std=|m?(?:triple|arch|cpu)|target)/;

const SHORT_LOG = "The log shows too little to tell one bug from another.";

/** The shares add up to 1 for `containment`, and their squares do for `cosine`. */
function weighTerms({ hashes, weights }: Terms, rarityOf: Rarity, channel: Channel): WeighedTerms {
  const terms = [...hashes].map((hash, index) => {
    const rarity = rarityOf(hash);
    return { hash, rarity, value: (weights[index] ?? 0) * rarity * (channel === "frames" ? rarity : 1) };
  });
  const whole =
    channel === "frames"
      ? terms.reduce((sum, { value }) => sum + value, LITTLE)
      : Math.sqrt(terms.reduce((sum, { value }) => sum + value ** 2, LITTLE));
  return new Map(terms.map(({ hash, rarity, value }) => [hash, { share: value / whole, rarity }]));
}

export function weighQuery(features: Features, rarity: Rarity): Query {
  const weighed = CHANNELS.map((channel) => [channel, weighTerms(features[channel], rarity, channel)]);
  return { ...features, weighed: Object.fromEntries(weighed) as Query["weighed"] };
}

function cosine(query: WeighedTerms, { hashes, weights }: Terms): number {
  let [product, squares] = [0, LITTLE];
  for (let index = 0; index < hashes.length; index++) {
    const shared = query.get(hashes[index] ?? 0);
    const value = (weights[index] ?? 0) * (shared?.rarity ?? USUAL_RARITY);
    product += value * (shared?.share ?? 0);
    squares += value * value;
  }
  return product / Math.sqrt(squares);
}

/** The share of the query that the other has too. A stripped stack lacks frames, so further ones do not count. */
function containment(query: WeighedTerms, { hashes }: Terms): number {
  return hashes.reduce((sum, hash) => sum + (query.get(hash)?.share ?? 0), 0);
}

/** A debugger shows no command, but a pass's class in its frames stands for that pass's flag. */
function flagsLikeness({ weighed, profile }: Query, other: Features): number {
  const isSamePass = sharedPassFlag(profile.pass, other.profile.pass) !== null;
  const pass = isSamePass ? weighed.flags.get(hashTerm("flag", profile.pass ?? "")) : undefined;
  return Math.max(cosine(weighed.flags, other.flags), (pass?.share ?? 0) ** 2);
}

function reaches(one: Features, other: Features): boolean {
  return one.site.slice(0, 2).some((name) => other.nearSite.includes(name));
}

function broadReasonOf({ doubt, frames, pass, message }: Profile): string | null {
  return doubt ?? (frames.length < 2 && pass === null && !namesAnOperation(message) ? SHORT_LOG : null);
}

/** An input that crashes in another way after a fix shows another bug. */
function sharesReproducer(a: Features, b: Features): boolean {
  const isShared = a.profile.fingerprints?.some((hash) => b.profile.fingerprints?.includes(hash));
  return isShared === true && findConflicts(a, b).length === 0;
}

function isCopy(a: Profile, b: Profile): boolean {
  const areEqual = (one: string[], other: string[]): boolean =>
    one.length === other.length && one.every((item, index) => item === other[index]);
  return (
    a.message === b.message && a.pass === b.pass && areEqual(a.frames, b.frames) && areEqual(a.input, b.input)
  );
}

export function likenessOf(query: Query, other: Features): Comparison["likeness"] {
  const { weighed } = query;
  return {
    frames: containment(weighed.frames, other.frames),
    path: cosine(weighed.path, other.path),
    words: cosine(weighed.words, other.words),
    flags: flagsLikeness(query, other),
    input: sharesReproducer(query, other) ? 1 : cosine(weighed.input, other.input),
    text: cosine(weighed.text, other.text),
  };
}

export function compare(query: Query, other: Features): Comparison {
  const [a, b] = [query.profile, other.profile];
  const likeness = likenessOf(query, other);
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
      (likeness.input >= TELLING && a.input.some((mark) => isTellingMark(mark) && b.input.includes(mark))),
    sharesReproducer: isSameReproducer,
    isCopy: isCopy(a, b),
    broadReason: broadReasonOf(a) ?? broadReasonOf(b),
    hasAssertion: a.kind === "assertion" || b.kind === "assertion",
    pass: b.pass ?? a.pass,
    areInPasses: [a, b].every(
      ({ pass, pipeline, isBrokenIr }) => pass !== null || pipeline.length > 0 || isBrokenIr,
    ),
    sharedFlags: a.flags.filter((flag) => b.flags.includes(flag) && !EVERYDAY_FLAG.test(flag)),
  };
}
