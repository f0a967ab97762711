import { namesAnOperation } from "@/lib/signature";
import type { Features } from "./features";
import { areDifferentPasses } from "./passes";
import type { Profile } from "./profile";

/** Something that tells two crashes apart. */
export type Conflict = {
  holds: (query: Features, other: Features) => boolean;
  explain: (other: Features) => string;
  /**
   * A `weak` one rules out `duplicate` and a `strong` one `likely` too, unless the input is the same.
   * With a `decisive` one the two cannot be one bug, however alike they are otherwise.
   */
  weight: "weak" | "strong" | "decisive";
};

const differ = (a: string | null, b: string | null): boolean => a !== null && b !== null && a !== b;

const bothNameOperations = (a: Profile, b: Profile): boolean =>
  namesAnOperation(a.message) && namesAnOperation(b.message);

/** A build with assertions may stop inside the pass whose damage another build's verifier finds. */
const sayDifferentThings = (a: Profile, b: Profile): boolean =>
  differ(a.message, b.message) && !bothNameOperations(a, b) && a.isBrokenIr === b.isBrokenIr;

/** The plain words of a message, without the types and names that it quotes from the user's program. */
const plainWords = (message: string | null): string[] =>
  (message ?? "").split(" ").filter((word, index) => index === 0 || /^[a-z]+[:,.!]?$/.test(word));

const FEWEST_PLAIN_WORDS = 3;

/** An assertion quotes nothing of the user's, so its whole text counts. */
function haveOneTemplate(a: Profile, b: Profile): boolean {
  if (a.kind === "assertion" || b.kind === "assertion") return false;
  const words = plainWords(a.message);
  return words.length >= FEWEST_PLAIN_WORDS && words.join() === plainWords(b.message).join();
}

/** A level such as -O2 may run any pass. */
const listsItsPasses = ({ pipeline }: Profile): boolean =>
  pipeline.length > 0 && !pipeline.includes("default");

function ranOtherPasses({ profile: a }: Features, { profile: b }: Features): boolean {
  if (!(a.isBrokenIr || b.isBrokenIr) || ![a, b].every(listsItsPasses)) return false;
  return !a.pipeline.some((pass) => b.pipeline.includes(pass));
}

/** Where both stacks are whole, a missing frame is no excuse. */
function stopsElsewhere(a: Features, b: Features): boolean {
  if ([a, b].some(({ profile, site }) => profile.isStripped || site.length === 0)) return false;
  if (a.profile.message !== null && b.profile.message !== null) return false;
  const reaches = (one: Features, other: Features): boolean =>
    other.site.slice(0, 2).includes(one.site[0] ?? "");
  return !reaches(a, b) && !reaches(b, a);
}

const NEAREST_CALLERS = 3;

/** The nearest callers of the function that failed its check. */
const callersOf = ({ site, profile }: Features): string[] =>
  site.filter((name) => name !== profile.function).slice(0, NEAREST_CALLERS);

const HEADER = /\.h(?:pp)?$/;

/** An accessor in a header asserts what its caller promised, so each caller that breaks the promise is a bug of its own. */
function hasOtherCallers(a: Features, b: Features): boolean {
  if (a.profile.message === null || a.profile.message !== b.profile.message) return false;
  if (!HEADER.test(a.profile.file ?? "") || a.profile.isStripped || b.profile.isStripped) return false;
  const [ours, theirs] = [callersOf(a), callersOf(b)];
  const areShown = ours.length === NEAREST_CALLERS && theirs.length === NEAREST_CALLERS;
  return areShown && !ours.some((name) => theirs.includes(name));
}

const CONFLICTS: Conflict[] = [
  {
    holds: ({ profile: a }, { profile: b }) => differ(a.message, b.message) && bothNameOperations(a, b),
    explain: ({ profile }) => `But it is about another operation: “${profile.message}”`,
    weight: "decisive",
  },
  {
    holds: ranOtherPasses,
    explain: ({ profile }) => `But it ran other passes: ${profile.pipeline.slice(0, 3).join(", ")}`,
    weight: "decisive",
  },
  {
    holds: ({ profile: a }, { profile: b }) => sayDifferentThings(a, b) && !haveOneTemplate(a, b),
    explain: ({ profile }) => `But its message is “${profile.message}”`,
    weight: "strong",
  },
  {
    holds: ({ profile: a }, { profile: b }) => sayDifferentThings(a, b) && haveOneTemplate(a, b),
    explain: ({ profile }) => `But its message names other things: “${profile.message}”`,
    weight: "weak",
  },
  {
    holds: ({ profile: a }, { profile: b }) => areDifferentPasses(a.pass, b.pass),
    explain: ({ profile }) => `But it crashed in another pass: ${profile.pass}`,
    weight: "weak",
  },
  {
    holds: ({ profile: a }, { profile: b }) => differ(a.backEnd, b.backEnd),
    explain: ({ profile }) => `But it crashed in another back end: ${profile.backEnd}`,
    weight: "weak",
  },
  {
    holds: stopsElsewhere,
    explain: ({ site }) => `But it stopped in another function: ${site[0]}`,
    weight: "weak",
  },
  {
    holds: hasOtherCallers,
    explain: (other) => `But it came there from another function: ${callersOf(other)[0]}`,
    weight: "weak",
  },
];

export function findConflicts(query: Features, other: Features): Conflict[] {
  return CONFLICTS.filter(({ holds }) => holds(query, other));
}
