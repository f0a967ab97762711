import { compareVersionNames } from "@/lib/compilers";
import type { DiagnosisFindings } from "@/lib/contract/findings";
import type { RunOutcome, RunJson } from "@/lib/contract/run";
import { groupBy } from "@/lib/model/group-by";
import { crashed } from "./judge-run";
import { mayHaveSkippedAssertion } from "./skipped-assertion";

export type StoredRun = RunJson & {
  /** The family of the compiler that was run. */
  compiler: string;
  /** The same for the runs of one reproducer. */
  reproducer: string;
  /** Whether the reported crash is one that only a build with assertions checks for. */
  reportedAssertion: boolean;
  reportedVersion: string | null;
  /** False for a crash that counts as the reported one only because the two could not be told apart. */
  isClear?: boolean;
  /** What `retest --diagnose` found on this toolchain. */
  findings?: DiagnosisFindings | null;
  isDisowned: boolean;
};

/** One version of one kind, with or without assertions. Its outcome is that of its most telling run. */
export type TestedRelease = {
  version: string;
  hasAssertions: boolean;
  outcome: RunOutcome;
  /** The most telling first. */
  runs: StoredRun[];
};

export type RunSummary = {
  /** The runs that count, oldest version first: the latest of each reproducer on each release. */
  runs: StoredRun[];
  disowned: StoredRun[];
  releases: TestedRelease[];
  /** The versions that give the reported crash, oldest first. */
  crashesOn: string[];
};

const MOST_TELLING: RunOutcome[] = ["same-crash", "other-crash", "no-crash", "cannot-tell"];
const NEEDS_ASSERTIONS = "No crash, but the report is of an assertion, and this build has no assertions.";

const releaseKey = (run: StoredRun): string => `${run.version} ${run.hasAssertions}`;
/** Runs can be compared only within a series: one reproducer on toolchains of one kind. */
export const seriesKey = (run: StoredRun): string => `${run.reproducer} ${run.hasAssertions}`;

/** A later build of one version, such as last night's, replaces the earlier. */
function latestRuns(runs: StoredRun[]): StoredRun[] {
  const oldestFirst = runs.toSorted((a, b) => a.ranAt.localeCompare(b.ranAt) || a.id.localeCompare(b.id));
  const latest = new Map(oldestFirst.map((run) => [`${releaseKey(run)} ${run.reproducer}`, run]));
  return [...latest.values()].sort(
    (a, b) =>
      compareVersionNames(a.version, b.version) ||
      Number(a.hasAssertions) - Number(b.hasAssertions) ||
      a.reproducer.localeCompare(b.reproducer),
  );
}

function toRelease(runs: StoredRun[], crashing: StoredRun[]): TestedRelease[] {
  const reproduces = (run: StoredRun): boolean =>
    crashing.some((other) => seriesKey(other) === seriesKey(run));
  const ordered = runs.toSorted(
    (a, b) =>
      Number(reproduces(b) || crashed(b)) - Number(reproduces(a) || crashed(a)) ||
      MOST_TELLING.indexOf(a.outcome) - MOST_TELLING.indexOf(b.outcome),
  );
  return ordered.slice(0, 1).map((first) => ({
    version: first.version,
    hasAssertions: first.hasAssertions,
    outcome: first.outcome,
    runs: ordered,
  }));
}

/** The runs of one report that count. What they show of its bug is for lib/releases to say. */
export function summarizeRuns(stored: StoredRun[]): RunSummary {
  const latest = latestRuns(stored.filter((run) => !run.isDisowned));
  const crashing = latest.filter(({ outcome }) => outcome === "same-crash");
  const runs = latest.map((run): StoredRun => {
    const ofItsInput = crashing.filter(({ reproducer }) => reproducer === run.reproducer);
    return run.reportedAssertion && mayHaveSkippedAssertion(run, ofItsInput)
      ? { ...run, outcome: "cannot-tell", reason: NEEDS_ASSERTIONS }
      : run;
  });
  return {
    runs,
    disowned: stored.filter((run) => run.isDisowned),
    releases: [...groupBy(runs, releaseKey).values()].flatMap((group) => toRelease(group, crashing)),
    crashesOn: [...new Set(crashing.map(({ version }) => version))],
  };
}

export function toRunJson(run: StoredRun): RunJson {
  const { id, toolchain, version, hasAssertions, outcome, reason, command, ranAt } = run;
  return { id, toolchain, version, hasAssertions, outcome, reason, command, ranAt };
}
