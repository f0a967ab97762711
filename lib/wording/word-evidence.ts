import { dayOf, versionName } from "@/lib/compilers";
import { commitPath, reportPath } from "@/lib/contract/paths";
import type { ReleaseState, ReleaseSummary } from "@/lib/contract/releases";
import { runPath } from "@/lib/contract/run";
import { isHash, refUrl, shortRef } from "@/lib/history";
import {
  type Bug,
  type BuildState,
  type Finding,
  isPassOfReproducer,
  listReleases,
  type Need,
  type ReleaseCell,
  type ReleaseEvidence,
} from "@/lib/releases";
import { isRejection, type StoredRun } from "@/lib/runs";
import { quoted, sentence } from "./sentences";
import { OUTCOME_WORDS } from "./word-runs";

type Source<Kind> = Extract<ReleaseEvidence["source"], { kind: Kind }>;
type ChangeSource = Extract<ReleaseEvidence["source"], { ref: string }>;

const PASS_DOUBTS: Record<NonNullable<Source<"run">["doubt"]>, string> = {
  "never-crashed": "but no tested release crashes on it, so it may not show the bug",
  "no-assertions": "but has no assertions, and the report is of one",
  "passes-where-reported": "but that had stopped crashing by the version that was reported",
  "newer-run-fails": "but another run, on it or a newer release, does not pass",
};

const nameOfRun = ({ version, hasAssertions }: StoredRun): string =>
  hasAssertions ? `${version} with assertions` : version;

/** What a run that did not crash did with the reproducer. */
export const wordPass = (run: StoredRun): string => (isRejection(run) ? "rejects" : "compiles");

function wordRun({ says, weight }: ReleaseEvidence, { run, doubt }: Source<"run">): string {
  if (says === "compiles")
    return `${nameOfRun(run)} ${wordPass(run)} the reproducer${doubt ? `, ${PASS_DOUBTS[doubt]}` : ""}`;
  return `${nameOfRun(run)} crashes on the reproducer${weight === "weak" ? ", though perhaps not as reported" : ""}`;
}

function wordPlacement(has: boolean, { placement }: ChangeSource): string {
  if (placement.by === "clone") return "by the clone";
  if (placement.by === "request") return "since a backport had to be requested";
  if (placement.by === "backport") {
    const release = placement.release && versionName(placement.release);
    if (!has) return `which was backported ${release ? `to ${release}` : "later"}`;
    return `by its backport${release ? ` in ${release}` : ""}`;
  }
  if (placement.by !== "date") return "which is on main";
  const bound = has ? "by" : "no earlier than";
  return `which came to main ${placement.isBound ? bound : "on"} ${dayOf(placement.date)}`;
}

function wordChange({ says, weight }: ReleaseEvidence, source: ChangeSource): string {
  const has = says === "has-fix" || says === "crashes";
  const ref = shortRef(source.ref);
  const where = wordPlacement(has, source);
  if (source.kind === "cause")
    return `the crash is blamed on ${ref}, ${has ? "which it has" : "which it lacks"}`;
  if (source.kind === "suggested-fix") return `it has ${ref}, which may be the fix`;
  if (weight === "weak" && source.placement.by === "date")
    return `it probably has the fix, ${ref}, which was written on ${dayOf(source.placement.date)}`;
  return `it ${has ? "has" : "lacks"} the fix, ${ref}, ${where}`;
}

/** One piece of evidence as the body of a sentence about the release that it bears on. */
export function wordEvidence(entry: ReleaseEvidence, ownKey: string): string {
  const { source } = entry;
  if ("ref" in source) return wordChange(entry, source);
  const whose = source.report === ownKey ? "" : ` (${source.report})`;
  if (source.kind === "run") return wordRun(entry, source) + whose;
  if (source.kind === "words") return `the thread${whose} says ${quoted(source.quote)}`;
  if (source.kind === "closing")
    return `it is newer than the report's closing on ${dayOf(source.at)}${whose}`;
  return `it was ${source.isGuess ? "probably " : ""}reported on ${source.version}${whose}`;
}

function hrefOf({ source }: ReleaseEvidence, { project }: Bug): string | null {
  if ("ref" in source)
    return isHash(source.ref) && source.kind !== "cause"
      ? commitPath(source.ref)
      : refUrl(source.ref, project.repo);
  if (source.kind === "run") return runPath(source.report, source.run.id);
  return (source.kind === "words" && source.url) || reportPath(source.report);
}

const NEEDS: Record<Need, (bug: Bug) => string> = {
  agreement: () => "the evidence disagrees, and a run that gives the reported crash would settle it",
  assertions: () => "a run on a build with assertions would settle it",
  clone: ({ project }) =>
    `a clone of ${project.repo ?? "the fix's repository"} would tell whether it has the fix`,
  "exact-build": () => "an exact version, a commit or a date would settle it",
  run: ({ status }) =>
    status.witnesses.some(({ runs }) => runs.crashesOn.length > 0)
      ? "a run of the reproducer on it would settle it"
      : "a reproducer that crashes, run on it, would settle it",
};

/** What shows a state; or, for an unknown one, what is known and what would settle it. */
export function wordState({ because, against, besides, need }: BuildState, finding: Bug): string {
  const words = (entries: ReleaseEvidence[], most: number): string[] =>
    [...new Set(entries.map((entry) => sentence(wordEvidence(entry, finding.status.key))))].slice(0, most);
  const opposed = against
    .slice(0, 1)
    .map((entry) => sentence(`but ${wordEvidence(entry, finding.status.key)}`));
  const known =
    because.length > 0 ? [...words(because, opposed.length > 0 ? 1 : 2), ...opposed] : words(besides, 1);
  return [...known, ...(need ? [sentence(NEEDS[need](finding))] : [])].join(" ");
}

function labelOf({ state, need, lacks, because, besides }: BuildState, isTested: boolean): string {
  const passOf = (entries: ReleaseEvidence[]): string | undefined =>
    entries.flatMap(({ source }) => (source.kind === "run" ? wordPass(source.run) : []))[0];
  if (isTested && state !== "affected") return passOf(because) ?? state;
  if (isTested) return because.some(({ weight }) => weight !== "weak") ? "crashes" : "crashes?";
  if (state !== "unknown") return state;
  if (need === "agreement") return "disputed";
  const doubted = passOf(besides.filter(isPassOfReproducer));
  if (doubted) return `${doubted}?`;
  if (lacks.length > 0) return "lacks fix";
  const isLikely = besides.some(({ weight, source }) => weight === "weak" && source.kind === "fix");
  return isLikely ? "fixed?" : "unknown";
}

function toSummary({ name, line, state, isUsers }: ReleaseCell): ReleaseSummary {
  const isTested =
    state.state !== "unknown" &&
    state.because.some(({ source }) => source.kind === "run" && source.run.version === name);
  return { release: name, line, state: state.state, label: labelOf(state, isTested), isTested, isUsers };
}

function toReleaseState(cell: ReleaseCell, finding: Finding): ReleaseState {
  const { name, state } = cell;
  const { because, against, besides } = state;
  const shown = [...because, ...against, ...besides].map((entry) => ({
    text: sentence(wordEvidence(entry, finding.status.key)),
    href: hrefOf(entry, finding),
    isAgainst: against.includes(entry),
  }));
  const inconclusive = finding.status.runs.runs
    .filter(
      ({ version, outcome }) => version === name && (outcome === "other-crash" || outcome === "cannot-tell"),
    )
    .map((run) => ({
      text: `Run on ${nameOfRun(run)}: ${OUTCOME_WORDS[run.outcome]}. ${run.reason ?? ""}`.trim(),
      href: runPath(finding.status.key, run.id),
      isAgainst: false,
    }));
  return {
    ...toSummary(cell),
    basis: state.basis,
    reason: wordState(state, finding),
    settledBy: state.need && sentence(NEEDS[state.need](finding)),
    evidence: [...new Map([...shown, ...inconclusive].map((one) => [one.text, one])).values()],
  };
}

/** The strip of releases, as the API and the pages have it. */
export const releaseStates = (finding: Finding): ReleaseState[] =>
  listReleases(finding).map((cell) => toReleaseState(cell, finding));

export const releaseSummaries = (finding: Finding): ReleaseSummary[] => listReleases(finding).map(toSummary);

/** "17.0.6 compiles   [19.1.7 crashes]   20 affected   21 to main fixed". The user's build is in brackets. */
export function wordReleaseRow(releases: ReleaseSummary[]): string | null {
  if (releases.every(({ label }) => label === "unknown")) return null;
  const stretches: ReleaseSummary[][] = [];
  for (const cell of releases) {
    const last = stretches.at(-1)?.at(-1);
    const isAlike = last?.label === cell.label && ![last, cell].some((one) => one.isTested || one.isUsers);
    if (isAlike) stretches.at(-1)?.push(cell);
    else stretches.push([cell]);
  }
  const words = stretches.map((cells) => {
    const names = new Set([cells[0]?.release, cells.at(-1)?.release]);
    const text = `${[...names].join(" to ")} ${cells[0]?.label}`;
    return cells[0]?.isUsers ? `[${text}]` : text;
  });
  return words.join("   ");
}
