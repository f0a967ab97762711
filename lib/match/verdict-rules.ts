import type { Verdict } from "@/lib/contract/match";
import { type Comparison, TELLING } from "./compare";
import type { Tuning } from "./points";

/** `buildHasFix` is null where the build that crashed is unknown, or cannot be placed. */
export type KnownFix = { ref: string; date: string | null; buildHasFix: boolean | null };

/** All that the rules may ask about one report. */
export type Evidence = {
  comparison: Comparison;
  fix?: KnownFix;
  /** Says on which release only one of the two inputs crashes. */
  parting?: string | null;
  /** Set where its signature has had different fixes, or a maintainer marked it as broad. */
  contest: string | null;
  /** The number of other bugs that are known in its pass, or with its flags. */
  crowd: number;
  /** Its points as a share of those that the log earns against itself. */
  score: number;
  /** The number of crashes that it was looked for among. */
  indexed: number;
  /** Its points less those of the other bugs together. */
  leadOverOthers: number;
  /** Its points less those of a bug that nobody has reported. */
  leadOverUnreported: number;
};

/** `explain` says why the report can have no better verdict, and is falsy where the rule does not apply. */
export type VerdictRule = {
  name: string;
  verdict: Exclude<Verdict, "duplicate">;
  explain: (evidence: Evidence, tuning: Tuning) => string | false | null | undefined;
};

/** A pass with this many other bugs has assertions that several of them trip. */
const CROWDED = 3;

/** An index of this many crashes shows which passes are crowded. */
const FULL_INDEX = 1_000;

/** The score from which a report shows just what the log does. */
const NEAR_COPY = 0.9;

/** Where a log does not show the faulty code, as a verifier's does not, the passes that ran stand for the place. */
const goesByPasses = ({ broadReason, areInPasses }: Comparison): boolean =>
  broadReason !== null && areInPasses;

function whyItMayBeNew({ crowd, comparison: { pass }, fix }: Evidence): string {
  if (crowd > 0 && pass) return `But ${pass} has had other bugs, and this may be a new one`;
  if (fix?.buildHasFix === null) return "But it was fixed, and this build may have the fix";
  return "But that is too little to rule out a new bug";
}

export const FIXED_IN_BUILD: VerdictRule = {
  name: "fixed in this build",
  verdict: "related",
  explain: ({ fix, comparison }) =>
    fix?.buildHasFix &&
    `${comparison.sharesSite ? "Same place, but" : "But"} it was fixed${fix.date ? ` on ${fix.date}` : ""}, and this build has the fix`,
};

/** The first rule that applies gives the verdict. Two that each say `likely` make it `related`. */
export const VERDICT_RULES: VerdictRule[] = [
  FIXED_IN_BUILD,
  { name: "runs disagree", verdict: "related", explain: ({ parting }) => parting },
  {
    name: "another failure",
    verdict: "related",
    // One input may fail in another way on another build.
    explain: ({ comparison: { conflicts, sharesInput, sharesSite, other } }) =>
      conflicts
        .find(({ weight }) => weight === "decisive" || (!sharesInput && (weight === "strong" || !sharesSite)))
        ?.explain(other),
  },
  {
    name: "no lead",
    verdict: "related",
    explain: (evidence, { margin }) => {
      if (evidence.leadOverOthers < -margin) return "But other bugs fit better";
      if (evidence.leadOverOthers <= 0) return "But other bugs fit about as well";
      return evidence.leadOverUnreported < 0 && whyItMayBeNew(evidence);
    },
  },
  {
    name: "another place",
    verdict: "likely",
    explain: ({ comparison }) => {
      const { conflicts, sharesInput, sharesSite, other } = comparison;
      const mayBeElsewhere = !sharesSite && !goesByPasses(comparison);
      return (
        !sharesInput &&
        (conflicts[0]?.explain(other) ??
          (mayBeElsewhere && "But the logs do not show that it stops in the same place"))
      );
    },
  },
  {
    name: "broad signature",
    verdict: "likely",
    explain: ({ contest, crowd, comparison }) => {
      const { broadReason, sharesInput, sharesReproducer, sharedFlags, likeness } = comparison;
      const sharesOwnFlags = crowd === 0 && sharedFlags.length > 0 && likeness.flags >= TELLING;
      // Between logs that show nothing else, the same flags mean only the same build system.
      const flagsTell = sharesOwnFlags && (comparison.sharesSite || goesByPasses(comparison));
      const isSingledOut = contest ? sharesReproducer : sharesInput || flagsTell;
      const reason = contest ?? broadReason;
      return reason && !isSingledOut && `But the signature is broad. ${reason}`;
    },
  },
  {
    name: "crowded pass",
    verdict: "likely",
    explain: ({ crowd, comparison: { pass, sharesMessage, hasAssertion } }) =>
      crowd >= CROWDED &&
      pass &&
      hasAssertion &&
      sharesMessage &&
      `But ${pass} has had other bugs, and one assertion may catch several`,
  },
  {
    name: "small index",
    verdict: "likely",
    // The fewer crashes there are to show a crowd, the closer to a copy a pass's assertion must be.
    explain: ({ score, indexed, comparison: { pass, hasAssertion, sharesInput } }) =>
      pass &&
      hasAssertion &&
      !sharesInput &&
      score < NEAR_COPY * (1 - indexed / FULL_INDEX) &&
      `But too few reports are indexed to show whether ${pass} has other bugs like it`,
  },
  {
    name: "narrow lead",
    verdict: "likely",
    explain: (evidence, { margin }) =>
      evidence.leadOverOthers < margin
        ? "But another bug fits almost as well"
        : evidence.leadOverUnreported < margin && whyItMayBeNew(evidence),
  },
];
