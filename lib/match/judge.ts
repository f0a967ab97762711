import type { Verdict } from "@/lib/contract/match";
import { CHANNELS, type Comparison } from "./compare";

/**
 * The constants that were fitted to labelled lookups (bench/score-matching.ts). Points behave as log-odds:
 * a margin of 3 makes one report about 20 times as probable as another.
 */
export const TUNING = {
  frames: 4,
  path: 5,
  words: 11,
  flags: 10,
  input: 10,
  /** Lost for each conflict. */
  conflict: 2.5,
  /** The points of the rival that is always there: a bug that nobody has reported. */
  unreported: 7,
  /** The margin over all rivals together that makes a duplicate. */
  margin: 3.5,
};

export type Tuning = typeof TUNING;

export type Contender = {
  /** The report's key as it sorts, and its group's. */
  report: string;
  group: string;
  comparison: Comparison;
  /** Whether its signature has had different fixes, or a maintainer marked it as broad. */
  isContested: boolean;
};

/** `hasEquals` is set where other bugs fit about as well. */
export type Judged<T> = { contender: T; points: number; score: number; verdict: Verdict; hasEquals: boolean };

/** A likeness of flags or input that chance does not bring. */
const TELLING = 0.5;

/** Below this a report is not worth showing. */
const LEAST_SCORE = { sameSite: 0.1, elsewhere: 0.15 };

const isRuledOut = ({ conflicts }: Comparison): boolean => conflicts.some(({ isDecisive }) => isDecisive);

/** The points before conflicts take some away. */
export function gainedPoints(likeness: Comparison["likeness"], tuning = TUNING): number {
  return CHANNELS.reduce((sum, channel) => sum + tuning[channel] * likeness[channel], 0);
}

export function pointsOf(comparison: Comparison, tuning = TUNING): number {
  const gained = gainedPoints(comparison.likeness, tuning);
  return (gained - tuning.conflict * comparison.conflicts.length) / (isRuledOut(comparison) ? 2 : 1);
}

/** Flags and words never make a match alone: the crash must be in the same place, in the compiler or in the input. */
function fits(comparison: Comparison): boolean {
  const { sharesSite, likeness } = comparison;
  return (
    !isRuledOut(comparison) && (sharesSite || (likeness.input >= TELLING && likeness.frames >= TELLING / 2))
  );
}

/** The margin that a duplicate needs. A generic failure needs twice as much, and the same flags or input. */
function marginNeeded({ comparison, isContested }: Contender, tuning: Tuning): number {
  const { conflicts, isGeneric, sharesFeature, likeness } = comparison;
  if (isContested || conflicts.length > 0) return Infinity;
  if (!isGeneric) return tuning.margin;
  return Math.max(sharesFeature ? likeness.flags : 0, likeness.input) >= TELLING
    ? 2 * tuning.margin
    : Infinity;
}

function firstOfEach<T>(items: T[], keyOf: (item: T) => string): T[] {
  const seen = new Set<string>();
  return items.filter((item) => !seen.has(keyOf(item)) && seen.add(keyOf(item)));
}

/** Ranks the reports, each by its best crash, and says how sure each is. `itself` is the crash compared with itself. */
export function judge<T extends Contender>(
  contenders: T[],
  itself: Comparison,
  tuning = TUNING,
): Judged<T>[] {
  const scored = contenders
    .map((contender) => ({ contender, points: pointsOf(contender.comparison, tuning) }))
    .sort((a, b) => b.points - a.points || (a.contender.report < b.contender.report ? -1 : 1));
  const reports = firstOfEach(scored, ({ contender }) => contender.report);
  // The reports of one group are one bug, so they do not compete.
  const [best, ...others] = firstOfEach(reports, ({ contender }) => contender.group);
  if (!best) return [];
  const rivals = others.filter(({ contender }) => !isRuledOut(contender.comparison));
  const rivalry = Math.log(
    rivals.reduce((sum, { points }) => sum + Math.exp(points), Math.exp(tuning.unreported)),
  );
  const ceiling = Math.max(pointsOf(itself, tuning), 1);
  // A lone assertion line could never earn as many points as a whole log.
  const plausible = Math.min(tuning.unreported + tuning.margin, ceiling / 2);

  const verdictOf = ({ contender, points }: (typeof reports)[number]): Verdict => {
    // A verdict never exceeds the first one, so that the first match alone says whether a crash is known.
    if (!fits(contender.comparison) || !fits(best.contender.comparison)) return "related";
    const isWinner = contender.group === best.contender.group;
    if (isWinner && points - rivalry >= marginNeeded(contender, tuning)) return "duplicate";
    return points >= plausible && (isWinner || best.points - points < tuning.margin) ? "likely" : "related";
  };
  const hasEquals = rivals.some((rival) => verdictOf(rival) === "likely");
  return reports
    .map((report) => ({
      ...report,
      score: Math.min(report.points / ceiling, 1),
      verdict: verdictOf(report),
      hasEquals,
    }))
    .filter(
      ({ score, contender }) =>
        score >= LEAST_SCORE[contender.comparison.sharesSite ? "sameSite" : "elsewhere"],
    );
}
