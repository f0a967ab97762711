import type { Profile } from "./profile";

/** A term's hash, and how much it counts before its rarity is known. */
export type Terms = Map<number, number>;
export type Evidence = Record<"frames" | "message" | "context", Terms>;

/** FNV-1a, as a signed 32-bit number. */
export function hashTerm(term: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < term.length; index++)
    hash = Math.imul(hash ^ term.charCodeAt(index), 0x01000193);
  return hash | 0;
}

/** Every profile has this term, so its count is their number. */
export const EVERY_PROFILE = hashTerm("*");

function terms(prefix: string, values: (string | null)[], decay = 0): Terms {
  return new Map(
    values.flatMap((value, at) => (value ? [[hashTerm(prefix + value), (at + 1) ** -decay]] : [])),
  );
}

export function evidenceOf(profile: Profile): Evidence {
  return {
    frames: terms("frame:", profile.frames, 0.5),
    message: terms("message:", [profile.message, ...(profile.message?.split(/\W+/) ?? [])]),
    context: terms("context:", [profile.pass, profile.architecture, ...profile.steps, ...profile.flags]),
  };
}

export function allTerms(evidence: Evidence): number[] {
  return [...new Set([EVERY_PROFILE, ...Object.values(evidence).flatMap((channel) => [...channel.keys()])])];
}

/** The terms by which the index finds a profile. */
export function keyTerms(evidence: Evidence): Terms {
  return new Map([...evidence.frames, ...evidence.message]);
}
