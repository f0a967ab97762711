import { namesAnOperation } from "@/lib/signature";
import type { Features } from "./features";
import { areDifferentPasses } from "./passes";
import type { Profile } from "./profile";

/** Something that tells two crashes apart. None may stand between duplicates. */
export type Conflict = {
  holds: (query: Features, other: Features) => boolean;
  explain: (other: Features) => string;
  /** Set where the two cannot be one bug, however alike they are otherwise. */
  isDecisive?: boolean;
};

const differ = (a: string | null, b: string | null): boolean => a !== null && b !== null && a !== b;

const bothNameOperations = (a: Profile, b: Profile): boolean =>
  namesAnOperation(a.message) && namesAnOperation(b.message);

/** Where both stacks are whole, a missing frame is no excuse. */
function stopsElsewhere(a: Features, b: Features): boolean {
  if ([a, b].some(({ profile, site }) => profile.isStripped || site.length === 0)) return false;
  if (a.profile.message !== null && b.profile.message !== null) return false;
  const reaches = (one: Features, other: Features): boolean =>
    other.site.slice(0, 2).includes(one.site[0] ?? "");
  return !reaches(a, b) && !reaches(b, a);
}

const CONFLICTS: Conflict[] = [
  {
    holds: ({ profile: a }, { profile: b }) => differ(a.message, b.message) && bothNameOperations(a, b),
    explain: ({ profile }) => `But it is about another operation: “${profile.message}”`,
    isDecisive: true,
  },
  {
    holds: ({ profile: a }, { profile: b }) => differ(a.message, b.message) && !bothNameOperations(a, b),
    explain: ({ profile }) => `But its message is “${profile.message}”`,
  },
  {
    holds: ({ profile: a }, { profile: b }) => areDifferentPasses(a.pass, b.pass),
    explain: ({ profile }) => `But it crashed in another pass: ${profile.pass}`,
  },
  {
    holds: ({ profile: a }, { profile: b }) => differ(a.backEnd, b.backEnd),
    explain: ({ profile }) => `But it crashed in another back end: ${profile.backEnd}`,
  },
  { holds: stopsElsewhere, explain: ({ site }) => `But it stopped in another function: ${site[0]}` },
];

export function findConflicts(query: Features, other: Features): Conflict[] {
  return CONFLICTS.filter(({ holds }) => holds(query, other));
}
