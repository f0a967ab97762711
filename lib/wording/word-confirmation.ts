import { compareVersions, parseVersion } from "@/lib/compilers";
import type { RunOutcome } from "@/lib/contract/run";
import { type BuildState, type Finding, listReleases, type ReleaseCell } from "@/lib/releases";
import type { StoredRun } from "@/lib/runs";

/** What the runs of one reproducer show. A regression's `line` is null while the tests leave a gap before it. */
export type Confirmation = { sentences: string[]; regression: { line: string | null } | null };

/** A refusal is a run that ends with an error in code that a later release takes. */
export type ConfirmingRun = StoredRun & { isRefusal?: boolean };

const LIST = new Intl.ListFormat("en-GB");
const ANY_OF = new Intl.ListFormat("en-GB", { type: "disjunction" });

const versionsOf = (runs: StoredRun[]): string[] => [...new Set(runs.map(({ version }) => version))];
const named = (runs: StoredRun[]): string => LIST.format(versionsOf(runs));
const namedSingly = (runs: StoredRun[]): string => ANY_OF.format(versionsOf(runs));
const having = (runs: StoredRun[], wanted: RunOutcome): StoredRun[] =>
  runs.filter(({ outcome }) => outcome === wanted);

function isOlder(run: StoredRun, than: StoredRun): boolean {
  const [a, b] = [parseVersion(run.version), parseVersion(than.version)];
  return a !== null && b !== null && compareVersions(a, b) < 0;
}

const isBlind = (run: StoredRun): boolean => run.reportedAssertion && !run.hasAssertions;

/** "on 21.1.8, with assertions, and on 19.1.7, without assertions" */
function onBuilds(runs: StoredRun[]): string {
  const kinds = [true, false].flatMap((hasAssertions) => {
    const alike = runs.filter((run) => run.hasAssertions === hasAssertions);
    return alike.length > 0 ? `on ${named(alike)}, ${hasAssertions ? "with" : "without"} assertions` : [];
  });
  return kinds.join(", and ");
}

function wordCrashes(crashing: StoredRun[]): string[] {
  const clear = crashing.filter(({ isClear }) => isClear !== false);
  const unclear = crashing.filter(({ version }) => !versionsOf(clear).includes(version));
  const subject = clear.length > 0 ? "It also" : "The reproducer";
  const doubt = "the logs say too little to be sure that this is the same crash";
  return [
    ...(clear.length > 0 ? [`Confirmed ${onBuilds(clear)}.`] : []),
    ...(unclear.length > 0 ? [`${subject} crashes ${onBuilds(unclear)}, but ${doubt}.`] : []),
  ];
}

function wordRegression(good: StoredRun[], line: string | null): string {
  // A build without assertions is called free of an assertion only on someone's word.
  const claim = good.every(isBlind) ? "As reported, it is a regression" : "It is a regression";
  return `${claim}${line ? ` in ${line}` : ""}: it does not crash on ${namedSingly(good)}.`;
}

/** Runs that do not crash, though the release states do not call their releases free of the bug. */
function wordUnsettled(passing: StoredRun[]): string[] {
  if (passing.length === 0) return [];
  const doubt = passing.every(isBlind)
    ? "without assertions that may only hide the bug"
    : "the bug may still be there";
  return [`It does not crash on ${namedSingly(passing)}, but ${doubt}.`];
}

/** The line on which the bug begins, if the line before it is known to be without it. */
function firstAffectedLine(cells: ReleaseCell[]): string | null {
  const at = cells.findIndex(({ state }) => state.state === "affected");
  const [before, first] = [cells[at - 1], cells[at]];
  const isNext = Number(first?.line) - Number(before?.line) <= 1;
  return first && before?.state.state === "unaffected" && isNext ? first.line : null;
}

/** `runs` are those of one reproducer, oldest first. Null unless one of them gave the reported crash. */
export function wordConfirmation(finding: Finding, runs: ConfirmingRun[]): Confirmation | null {
  const crashing = having(runs, "same-crash");
  const [first, last] = [crashing[0], crashing.at(-1)];
  if (!first || !last) return null;
  const cells = listReleases(finding);
  const others = runs.filter(({ version }) => !versionsOf(crashing).includes(version));
  const refusing = others.filter(({ isRefusal }) => isRefusal);
  const passing = having(others, "no-crash").filter((run) => !refusing.includes(run));
  const stateIn = ({ version }: StoredRun): BuildState | undefined =>
    cells.find(({ name }) => name === version)?.state;
  const passingAs = (wanted: string): StoredRun[] => passing.filter((run) => stateIn(run)?.state === wanted);
  const disputed = crashing.filter((run) =>
    stateIn(run)?.against.some(({ source }) => source.kind === "words"),
  );
  const good = passingAs("unaffected").filter((run) => isOlder(run, first));
  const gone = passingAs("fixed").filter((run) => isOlder(last, run));
  const [different, untold] = [having(others, "other-crash"), having(others, "cannot-tell")];

  const line = firstAffectedLine(cells);
  const isOldestTested = !runs.some((run) => isOlder(run, first));
  const mayBeOlder =
    good.length === 0 && untold.some((run) => isOlder(run, first) && stateIn(run)?.state !== "unaffected");
  const sentences = [
    ...wordCrashes(crashing),
    disputed.length > 0 &&
      `That differs from what was reported of ${named(disputed)}, perhaps of another input.`,
    good.length > 0 && wordRegression(good, line),
    isOldestTested && `Nothing older than ${first.version} was tested.`,
    gone.length > 0 && `It no longer crashes on ${namedSingly(gone)}.`,
    ...wordUnsettled(passing.filter((run) => !good.includes(run) && !gone.includes(run))),
    refusing.length > 0 &&
      `It does not crash on ${namedSingly(refusing)}, but there the code is rejected, perhaps for lack of a feature.`,
    different.length > 0 && `It crashes in another way on ${named(different)}.`,
    untold.length > 0 &&
      `It could not be tested on ${named(untold)}${mayBeOlder ? ", so the bug may be older" : ""}.`,
  ];
  return {
    sentences: sentences.filter((words) => words !== false),
    regression: good.length > 0 ? { line } : null,
  };
}
