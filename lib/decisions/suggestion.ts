import type { Evidence } from "@/lib/contract/links";
import { parseIssueKey } from "@/lib/model/keys";
import type { DecisionRequest } from "./change";

/** What a suggestion rests on, the surest first. */
export const BASES = {
  alike: "Alike in crash and input",
  gone: "Open, but gone",
  stated: "Said in a thread",
  duplicate: "Same crash",
  guessed: "Guessed in a thread",
  likely: "Similar crash",
  unlike: "Similar crash, other input",
  signature: "Same signature only",
  hidden: "Gone, or only hidden",
} as const;

export type Basis = keyof typeof BASES;

export type Suggestion = {
  /** The same for any two reports that stand for the same pair of bugs. */
  id: string;
  report: string;
  /** For `gone-since`, the target is the first tested version that no longer crashes. */
  link: "duplicate-of" | "fixed-by" | "gone-since";
  target: string;
  basis: Basis;
  /** Orders suggestions of one basis, from 0 to 1. */
  score: number;
  reasons: string[];
  /** The report that the matcher found, which `reasons` describe. It may be either side, or a duplicate of one. */
  matched: string | null;
  evidence: Evidence[];
  /** Which of each side's crashes to compare. */
  crashes: [number, number];
  /** The two are in one group now, so rejecting has to part them. */
  isGrouped: boolean;
};

const BASIS_ORDER = Object.keys(BASES);

function bySureness(a: Suggestion, b: Suggestion): number {
  // Within a basis, one that a person suspected too comes first.
  return (
    BASIS_ORDER.indexOf(a.basis) - BASIS_ORDER.indexOf(b.basis) ||
    Math.sign(b.evidence.length) - Math.sign(a.evidence.length) ||
    b.score - a.score
  );
}

/** The surest first. Of several for one pair the surest stays, with what people wrote about it. */
export function oneForEachPair(suggestions: Suggestion[]): Suggestion[] {
  const surest = new Map<string, Suggestion>();
  for (const suggestion of suggestions.toSorted(bySureness)) {
    const known = surest.get(suggestion.id) ?? suggestion;
    // Words about other members of the two groups would be read as being about these two.
    const lendsWords = known.evidence.length === 0 && suggestion.report === known.report;
    surest.set(suggestion.id, lendsWords ? { ...known, evidence: suggestion.evidence } : known);
  }
  return [...surest.values()].sort(bySureness);
}

/** The same pair of duplicates, with the other one as the original. */
export function swapSides<T extends Pick<Suggestion, "report" | "target" | "crashes">>(pair: T): T {
  const { report, target, crashes } = pair;
  return { ...pair, report: target, target: report, crashes: [crashes[1], crashes[0]] };
}

export function changeFor(
  { report, link, target, isGrouped }: Suggestion,
  isAccepted: boolean,
): DecisionRequest {
  if (link === "gone-since")
    return { kind: "set-status", report, status: isAccepted ? "gone-on-trunk" : "still-crashes" };
  if (!isAccepted && isGrouped) return { kind: "separate", report, others: [target] };
  return { kind: isAccepted ? "confirm-link" : "reject-link", report, link, target };
}

const LINK_WORDS = { "duplicate-of": "a duplicate of", "fixed-by": "fixed by", "gone-since": "gone since" };

export const questionFor = ({ report, link, target }: Suggestion): string =>
  `Is ${report} ${LINK_WORDS[link]} ${target}?`;

/** What rejecting the suggestion records. */
export const denialOf = ({ report, link, target }: Suggestion): string =>
  ({
    "duplicate-of": `${report} and ${target} are different bugs`,
    "fixed-by": `${target} does not fix ${report}`,
    "gone-since": `${report} still crashes`,
  })[link];

/** The comment to post on the issue, in the words that GitHub and Crashdex both read. */
export function commentFor({ report, link, target, reasons }: Suggestion): string {
  if (link === "gone-since") return `The reproducer was run again. ${reasons.join(" ")} Can this be closed?`;
  const [ours, theirs] = [parseIssueKey(report), parseIssueKey(target)];
  const isSameRepo = ours && theirs && ours.repo.toLowerCase() === theirs.repo.toLowerCase();
  return `${link === "duplicate-of" ? "Duplicate of" : "Fixed by"} ${isSameRepo ? `#${theirs.number}` : target}`;
}
