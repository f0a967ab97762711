import {
  compareNumbers,
  compareVersions,
  parseVersion,
  startsWithNumbers,
  type Version,
} from "@/lib/compilers";
import type { Build } from "@/lib/crash";
import { carrier, isPlaced, landedBackports } from "../history/backports";
import type { GraphPosition } from "../history/graph";
import type { History, Release } from "../history/history";
import { homeSteps } from "../history/trace-change";
import { sameRef } from "../refs";
import type { Change, HeldFix } from "../types";

export type Doubt =
  | "no-version"
  | "vendor"
  | "other-project"
  | "no-history"
  | "unknown-revision"
  | "trunk"
  | "inexact"
  | "unknown-version";

type Judgement = "has" | "lacks" | Doubt;

/** `family` is whose version numbers a log prints: "llvm", "rustc". It is null for a build that someone stated. */
export type UserBuild = { build: Build; family: string | null; placeIn(repo: string): GraphPosition | null };

/** The reports of `crashdex demo` are about LLVM's releases. */
const EXAMPLES = "crashdex/examples";
const FAMILY_REPOS: Record<string, string> = { llvm: "llvm-project", rustc: "rust" };

/** The tools that print a repository's own version numbers. SPIRV-LLVM-Translator's print LLVM's. */
export function isOwnFamily(family: string, { change, history }: HeldFix): boolean {
  const isTaggedAsLlvm = history?.refs.some(({ name }) => name.startsWith("llvmorg-"));
  if (family === "llvm" && (isTaggedAsLlvm || change.repo === EXAMPLES)) return true;
  return change.repo?.split("/")[1] === (FAMILY_REPOS[family] ?? family);
}

const verdict = (has: boolean): Judgement => (has ? "has" : "lacks");

/** N.0.0git is main, between the forks of the release line before N and of N itself. */
function judgeTrunk(change: Change, history: History, { numbers }: Version): Judgement {
  const onMain: Change = { ...change, steps: change.steps.filter(({ role }) => role === "main") };
  const own = history.lines.find((line) => startsWithNumbers(numbers, line.numbers));
  const before = history.lines.findLast((line) => line !== own && compareNumbers(line.numbers, numbers) < 0);
  const isBefore = (tip: GraphPosition): boolean[] =>
    onMain.steps.map(({ place }) => place !== null && history.contains(tip, place));
  if (before && carrier(onMain, history, before.tip) && isBefore(before.tip).every(Boolean)) return "has";
  // 19.1.0git would be a release branch, and not main.
  const isMain = own?.numbers.length !== 1 || numbers.slice(1).every((number) => number === 0);
  return own && isMain && !isBefore(own.tip).some(Boolean) ? "lacks" : "trunk";
}

function judgeRelease(
  change: Change,
  history: History,
  version: Version,
  isOwnNumbering: boolean,
): Judgement {
  const has = (release: Release): boolean => carrier(change, history, release) !== null;
  const releases = history.lines.flatMap((line) => line.releases);
  const exact = releases.find((release) => compareVersions(release.version, version) === 0);
  if (exact && (version.numbers.length > 2 || exact.version.numbers.length === version.numbers.length))
    return verdict(has(exact));
  const covered = releases.filter(
    (release) => !release.version.pre && startsWithNumbers(release.version.numbers, version.numbers),
  );
  if (covered.length > 0) return covered.every(has) ? "has" : covered.some(has) ? "inexact" : "lacks";
  if (!isOwnNumbering) return "unknown-version";

  // No tag has this number: the history is older than the build, or lacks its tags.
  const line = history.lines.find(({ numbers }) => startsWithNumbers(version.numbers, numbers));
  if (line) {
    const earlier = line.releases.findLast((release) => compareVersions(release.version, version) < 0);
    const later = line.releases.find((release) => compareVersions(release.version, version) > 0);
    const atTip = carrier(change, history, line.tip);
    if (atTip && (atTip.role === "main" || (earlier && has(earlier)))) return "has";
    return later && !has(later) ? "lacks" : "unknown-version";
  }
  const previous = history.lines.findLast(({ numbers }) => compareNumbers(numbers, version.numbers) < 0);
  const next = history.lines.find(({ numbers }) => compareNumbers(numbers, version.numbers) > 0);
  const below = previous && carrier(change, history, previous.tip);
  if (below?.role === "main" && below === homeSteps(change).at(-1)) return "has";
  return next && !below && carrier(change, history, next.tip)?.role !== "main" ? "lacks" : "unknown-version";
}

/** With no history, all that places a fix is the release that a thread or a maintainer gave a backport. */
function judgeByBackports(change: Change, version: Version, isTrunk: boolean): Judgement {
  const released = landedBackports(change)
    .flatMap(({ release }) => parseVersion(release ?? "") ?? [])
    .sort(compareVersions);
  const [major = 0] = version.numbers;
  const own = released.find(({ numbers }) => numbers[0] === major);
  const [lowest, highest] = [released[0]?.numbers[0], released.at(-1)?.numbers[0]];
  if (lowest === undefined || highest === undefined) return "no-history";
  if (own && !isTrunk && version.numbers.length > 2) return verdict(compareVersions(version, own) >= 0);
  if (own) return isTrunk ? "trunk" : "inexact";
  if (major < lowest) return "lacks";
  // Main was already numbered one higher when the backport was made.
  return major > highest + (isTrunk ? 1 : 0) ? "has" : "no-history";
}

/** Whether a build has a fix, or why that cannot be told. */
export function judgeBuild(fix: HeldFix, { build, family, placeIn }: UserBuild): Judgement {
  const { change, history } = fix;
  const isKnown = history !== undefined && isPlaced(change);
  const place = change.repo === null ? null : placeIn(change.repo);
  if (isKnown && place) return verdict(carrier(change, history, place) !== null);
  if (build.revision && sameRef(build.revision, change.ref) && homeSteps(change).length <= 1) return "has";
  if (build.vendor) return "vendor";
  const isOwnNumbering = family ? isOwnFamily(family, fix) : isOwnFamily("llvm", fix);
  if (family && !isOwnNumbering) return "other-project";
  const version = parseVersion(build.version ?? "");
  if (!version)
    return !isKnown
      ? "no-history"
      : build.revision
        ? "unknown-revision"
        : build.isTrunk
          ? "trunk"
          : "no-version";

  const isLlvm = isOwnFamily("llvm", fix);
  // Before 18, main called itself N.0.0 too, and since then nothing else does.
  const isDotZero =
    isLlvm &&
    version.numbers.length > 1 &&
    !version.pre &&
    version.numbers.slice(1).every((number) => number === 0);
  const isTrunk =
    build.isTrunk || (isDotZero && (build.revision !== null || (version.numbers[0] ?? 0) >= 18));
  const tagged = change.told.some(({ evidence, release }) => evidence.origin === "decision" && release);
  const byBackports = judgeByBackports({ ...change, steps: [] }, version, isTrunk);
  const sharesMajor = change.told.some(
    ({ release }) => parseVersion(release ?? "")?.numbers[0] === version.numbers[0],
  );
  if (!isKnown) return isOwnNumbering || sharesMajor ? byBackports : "no-history";
  if (isTrunk) return isOwnNumbering ? judgeTrunk(change, history, version) : "trunk";
  // A maintainer may know of a backport that was rewritten past recognition.
  return tagged && sharesMajor && byBackports === "has"
    ? "has"
    : judgeRelease(change, history, version, isOwnNumbering);
}
