import {
  branchNumbers,
  calendarOf,
  compareVersions,
  parseVersion,
  startsWithNumbers,
  type Version,
} from "@/lib/compilers";
import { type GraphPosition, type History, type Release, type ReleaseLine, shortRef } from "@/lib/history";
import { at, covers, EVERYWHERE, lineSpan } from "./axis";
import { toFixEvidence } from "./evidence/from-changes";
import { placeInCommit } from "./evidence/place-change";
import { type Bug, bugOf } from "./finding";
import { confirmedFixes, type FixStatus } from "./fix-status";
import { type Location, locateVersion } from "./locate-build";
import { numberedAs, type Project } from "./project";
import { type BuildState, stateOf } from "./state-of";
import { readBuild } from "./stated-build";

/** What a list of missing fixes is about. With no clone it has no `history` or `tip`, and the calendar places it. */
export type ReleaseTarget = {
  repo: string;
  kind: "line" | "release" | "branch" | "tag" | "commit";
  name: string;
  /** The release line that it is, is on, or forked from. */
  line: Pick<ReleaseLine, "name" | "numbers"> | null;
  /** Set for a release. */
  version: Version | null;
  history: History | undefined;
  /** The compiler whose version numbers it has. */
  compiler: Project["compiler"];
  tip?: GraphPosition;
};

type Found = Omit<ReleaseTarget, keyof Project>;

const lineTarget = (line: ReleaseLine): Found => ({
  kind: "line",
  name: line.name,
  line,
  version: null,
  tip: line.tip,
});

function releaseTarget(history: History, release: Release): Found {
  const line = history.lines.find(({ releases }) => releases.includes(release)) ?? null;
  return { kind: "release", name: release.name, line, version: release.version, tip: release };
}

/** A fork of a release branch has one of that line's releases. Main has none. */
function otherTarget(history: History, kind: Found["kind"], name: string, tip: GraphPosition): Found {
  const hasRelease = ({ releases }: ReleaseLine): boolean =>
    releases.some((release) => !history.isOnMain(release) && history.contains(tip, release));
  return { kind, name, line: history.lines.findLast(hasRelease) ?? null, version: null, tip };
}

/** "19", "19.1" and "19.1.x" name a line, and "19.1.7" a release. */
function readNumber(name: string): { version: Version; isLine: boolean } | null {
  const build = readBuild(name.replace(/^release\//, ""));
  const version = build && !build.isTrunk && !build.vendor ? parseVersion(build.version ?? "") : null;
  return version && { version, isLine: !version.pre && (version.numbers.length < 3 || name.endsWith("x")) };
}

function findByNumber(history: History, name: string): Found | null {
  const asked = readNumber(name);
  if (!asked) return null;
  const { numbers } = asked.version;
  const releases = history.lines.flatMap((line) => line.releases);
  if (!asked.isLine) {
    const exact = releases.find(({ version }) => compareVersions(version, asked.version) === 0);
    return exact ? releaseTarget(history, exact) : null;
  }
  const line = history.lines.findLast((one) => startsWithNumbers(numbers, one.numbers));
  const isAsked = ({ version }: Release): boolean => startsWithNumbers(version.numbers, numbers);
  if (line?.releases.slice(-1).every(isAsked)) return lineTarget(line);
  // GCC's 13.2 is a release, since its branch went on to 13.3.
  const last = line?.releases.findLast(isAsked);
  return last ? releaseTarget(history, last) : null;
}

function findInHistory(history: History, name: string, commit: GraphPosition | undefined): Found | null {
  const line = history.lines.find((one) => one.name === name);
  if (line) return lineTarget(line);
  const ref = history.refs.find((one) => one.name === name);
  const release = history.lines.flatMap(({ releases }) => releases).find((one) => one.name === name);
  if (release) return releaseTarget(history, release);
  if (ref) return otherTarget(history, ref.isTag ? "tag" : "branch", name, ref);
  return commit
    ? otherTarget(history, "commit", shortRef(name.toLowerCase()), commit)
    : findByNumber(history, name);
}

/** The branches of a project's release lines, oldest first: its clone's, or else those that the calendar knows. */
export const lineBranches = (project: Project): string[] =>
  project.history?.lines.map(({ name }) => name) ??
  calendarOf(numberedAs(project)).map(({ branch }) => branch);

/** A line that is still open may have had a release or two more than its rhythm foresaw. */
const UNFORESEEN_RELEASES = 2;

function findInCalendar(repo: string | null, name: string): Found | null {
  const asked = readNumber(name);
  const dated = calendarOf(repo).find(({ numbers }) =>
    startsWithNumbers(asked?.version.numbers ?? [], numbers),
  );
  if (!asked || !dated) return null;
  const line = { name: dated.branch, numbers: dated.numbers };
  const release = (version: Version): Found => ({
    kind: "release",
    name: versionText(version),
    line,
    version,
  });
  const { numbers, pre } = asked.version;
  const listed = dated.releases.flatMap(({ version }) => parseVersion(version) ?? []);
  const named = listed.findLast((one) => startsWithNumbers(one.numbers, pre ? numbers.slice(0, 2) : numbers));
  if (named && !asked.isLine) return release(asked.version);
  // GCC's 13.2 is a release, since its branch went on to 13.3.
  if (named)
    return named === listed.at(-1) ? { kind: "line", name: line.name, line, version: null } : release(named);
  const [major = 0, minor = 0, patch = 0] = listed.at(-1)?.numbers ?? [];
  const isUnforeseen =
    !dated.isClosed &&
    startsWithNumbers(numbers, [major, minor]) &&
    (numbers[2] ?? 0) <= patch + UNFORESEEN_RELEASES;
  return isUnforeseen ? release(asked.version) : null;
}

const versionText = ({ numbers, pre }: Version): string => numbers.join(".") + (pre ? `-${pre}` : "");

/** `commit` is where the name is in the history, if it is a hash. */
export function findReleaseTarget(
  project: Project & { repo: string },
  name: string,
  commit?: GraphPosition,
): ReleaseTarget | null {
  const { repo, compiler, history } = project;
  const found = history ? findInHistory(history, name, commit) : findInCalendar(numberedAs(project), name);
  return found && { ...found, repo, compiler, history };
}

/** Whether a branch or a release, as a thread or a maintainer named it, is of the target's line. */
export const isOnLine = ({ line }: ReleaseTarget, name: string | null): boolean =>
  !!line && !!name && (name === line.name || startsWithNumbers(branchNumbers(name), line.numbers));

/** A line stands for the tip of its branch, and a fork or a commit for the line that it is on. */
function locateTarget(
  project: Project,
  { kind, line, version }: ReleaseTarget,
): Pick<Location, "span" | "line"> {
  if (version) return locateVersion(project, versionText(version));
  if (!line) return { span: EVERYWHERE, line: null };
  const span = lineSpan(line.numbers);
  return { span: kind === "line" ? at(span.to) : span, line: span };
}

/** Whether a target has a bug, and which of its fixes. */
export function stateInTarget(status: FixStatus, target: ReleaseTarget): { bug: Bug; state: BuildState } {
  const project = { repo: target.repo, compiler: target.compiler, history: target.history };
  const bug = bugOf(status, project);
  const { evidence } = bug;
  const position = locateTarget(project, target);
  const own = confirmedFixes(status).flatMap((fix) => {
    const { ref, repo } = fix.change;
    // A maintainer may know of a backport that was rewritten past recognition.
    const isTagged = evidence.some(
      (entry) => entry.fix === ref && entry.basis === "decision" && covers(entry.span, position.span),
    );
    const stretch = !isTagged && repo === target.repo && placeInCommit(fix, target.tip ?? null, null);
    return stretch ? toFixEvidence(ref, stretch) : [];
  });
  return { bug, state: stateOf(evidence, { ...position, own }) };
}
