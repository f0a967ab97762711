import type { Verdict } from "@/lib/contract/match";
import type { Comparison } from "./compare";
import { findConflicts } from "./conflicts";
import { isRuledOut, pointsOf, TUNING, type Tuning } from "./points";
import { type Evidence, FIXED_IN_BUILD, VERDICT_RULES, type VerdictRule } from "./verdict-rules";

export type Contender = Pick<Evidence, "comparison" | "fix" | "parting" | "contest"> & {
  /** The report's key as it sorts, and its group's. */
  report: string;
  group: string;
  /** Whether a maintainer said that it is not some other report's bug. */
  isSetApart?: boolean;
};

/** `doubts` are the reasons of the rules that gave the verdict. A duplicate has none. */
type Ruling = { verdict: Verdict; doubts: string[] };

const OUTRANKED: Ruling = { verdict: "related", doubts: ["But another report fits better"] };

export type Judged<T> = Ruling & {
  contender: T;
  points: number;
  score: number;
  /** The verdict if the build did not have the report's fix. */
  verdictIgnoringFix: Verdict;
  /** Whether it stops in the same place, and fails the same check or fits about as well as the best. */
  isClose: boolean;
};

/** The bench varies these, to measure what each earns. */
export type Method = { tuning: Tuning; rules: VerdictRule[] };
export const METHOD: Method = { tuning: TUNING, rules: VERDICT_RULES };

type Scored<T = Contender> = { contender: T; points: number };

/** The best report of each group, the points of the log against itself, and the size of the index. */
type Field = { bugs: Scored[]; ceiling: number; indexed: number };

/** Fewer than a lookup ever compares, so that no verdict depends on how many matches were asked for. */
const MOST_IN_A_CROWD = 20;

/** Options that choose a pass or a processor, which all of a pass's bugs may share. */
const ROUTINE_OPTION = /^-(?:passes|p=|pass-pipeline|mattr|mabi)/;

const hasFix = ({ fix }: Contender): boolean => fix?.buildHasFix === true;

const haveDifferentFixes = (a: Contender, b: Contender): boolean =>
  a.fix !== undefined && b.fix !== undefined && a.fix.ref !== b.fix.ref;

function firstOfEach<T>(items: T[], keyOf: (item: T) => string): T[] {
  const seen = new Set<string>();
  return items.filter((item) => !seen.has(keyOf(item)) && seen.add(keyOf(item)));
}

const isFiledCopy = ({ comparison }: Contender): boolean =>
  comparison.isCopy && !comparison.other.profile.run;

/**
 * If someone has filed this very log, that report must not hide the older one that it duplicates.
 * Nor do two reports compete whose reproducers both print it, unless many bugs could print it.
 */
function mayBeOneBug(a: Contender, b: Contender): boolean {
  const bothPrintIt = a.comparison.isCopy && b.comparison.isCopy && !a.comparison.broadReason;
  if (!isFiledCopy(a) && !isFiledCopy(b) && !bothPrintIt) return false;
  const areKnownApart = haveDifferentFixes(a, b) || (a.isSetApart && b.isSetApart) || a.contest || b.contest;
  return !areKnownApart && findConflicts(a.comparison.other, b.comparison.other).length === 0;
}

/**
 * How many other bugs the report's pass has had, under the options that the report shares with the crash.
 * Where no pass is named, as after a verifier's failure, the shared flags stand for it.
 */
function crowdAround(
  { comparison: { pass, sharesInput, sharedFlags, broadReason } }: Contender,
  others: Scored[],
): number {
  if (sharesInput || (pass === null && !(broadReason && sharedFlags.length > 0))) return 0;
  const options = sharedFlags.filter((flag) => !pass || (!ROUTINE_OPTION.test(flag) && flag !== `-${pass}`));
  const crowd = others
    .map(({ contender }) => contender.comparison.other.profile)
    .filter((other) => (!pass || other.pass === pass) && options.every((flag) => other.flags.includes(flag)));
  return Math.min(crowd.length, MOST_IN_A_CROWD);
}

function evidenceOf(
  { contender, points }: Scored,
  { bugs, ceiling, indexed }: Field,
  tuning: Tuning,
): Evidence {
  const { comparison, fix, parting, contest, group } = contender;
  const others = bugs.filter(
    ({ contender: other }) => other.group !== group && !isRuledOut(other.comparison),
  );
  // A bug that the build cannot have competes only with others that it cannot have.
  const rivals = others.filter(
    ({ contender: other }) => (hasFix(contender) || !hasFix(other)) && !mayBeOneBug(contender, other),
  );
  const crowd = crowdAround(contender, others);
  const own = points + (comparison.sharesInput ? tuning.clue : 0);
  // Only the builds before a fix can still crash that way.
  const mayHaveFix = fix?.buildHasFix === null ? tuning.clue : 0;
  return {
    comparison,
    fix,
    parting,
    contest,
    crowd,
    indexed,
    score: points / ceiling,
    leadOverOthers: own - Math.log(rivals.reduce((sum, rival) => sum + Math.exp(rival.points), 0)),
    leadOverUnreported: own - tuning.unreported * ceiling - mayHaveFix - tuning.crowd * Math.log(1 + crowd),
  };
}

function applyRules(evidence: Evidence, rules: VerdictRule[], tuning: Tuning): Ruling {
  const doubts: string[] = [];
  for (const { verdict, explain } of rules) {
    const doubt = explain(evidence, tuning);
    if (!doubt) continue;
    doubts.push(doubt);
    if (verdict === "related" || doubts.length > 1) return { verdict: "related", doubts };
  }
  return { verdict: doubts.length > 0 ? "likely" : "duplicate", doubts };
}

/**
 * Ranks the reports, each by its best crash, and says how sure each is.
 * `itself` is the crash compared with itself, and `indexed` the number of crashes that it was looked for among.
 */
export function* judge<T extends Contender>(
  contenders: T[],
  itself: Comparison,
  indexed: number,
  { tuning, rules } = METHOD,
): Generator<Judged<T>> {
  // A bug whose fix the build has is not this bug, so it ranks below those that fit about as well.
  const standing = ({ contender, points }: Scored): number =>
    points - (hasFix(contender) ? tuning.margin : 0);
  const scored = contenders
    .map((contender) => ({ contender, points: pointsOf(contender.comparison, tuning) }))
    .sort((a, b) => standing(b) - standing(a) || (a.contender.report < b.contender.report ? -1 : 1));
  const reports = firstOfEach(scored, ({ contender }) => contender.report);
  // The reports of one group are one bug, so they do not compete.
  const bugs = firstOfEach(reports, ({ contender }) => contender.group);
  const ceiling = Math.max(pointsOf(itself, tuning), 1);
  const closeFrom = Math.max(tuning.unreported * ceiling, (reports[0]?.points ?? 0) - 2 * tuning.margin);
  const rulesIgnoringFix = rules.filter((rule) => rule !== FIXED_IN_BUILD);

  let first: Verdict | undefined;
  for (const report of reports) {
    const { comparison } = report.contender;
    const evidence = evidenceOf(report, { bugs, ceiling, indexed }, tuning);
    const isSameCheck = comparison.sharesMessage && comparison.other.site[0] === itself.other.site[0];
    const ruling = applyRules(evidence, rules, tuning);
    first ??= ruling.verdict;
    // Callers read the first match alone to learn whether a crash is known.
    const isOutranked = first === "related" && ruling.verdict !== "related";
    const { verdict, doubts } = isOutranked ? OUTRANKED : ruling;
    yield {
      contender: report.contender,
      points: report.points,
      verdict,
      doubts,
      verdictIgnoringFix: (hasFix(report.contender) ? applyRules(evidence, rulesIgnoringFix, tuning) : ruling)
        .verdict,
      score: Math.min(Math.max(standing(report) / ceiling, 0), 1),
      isClose:
        comparison.sharesSite &&
        comparison.conflicts.length === 0 &&
        (isSameCheck || report.points >= closeFrom),
    };
  }
}
