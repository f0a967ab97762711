import { compareVersions, parseVersion, startsWithNumbers, type Version, versionName } from "@/lib/compilers";
import { carrier, firstRelease, isPlaced, landedBackports, mainRelease } from "../history/backports";
import { homeSteps } from "../history/trace-change";
import { shortRef } from "../refs";
import type { HeldFix } from "../types";

const LIST = new Intl.ListFormat("en-GB");
const MOST_LISTED = 4;

export function listOf(words: string[]): string {
  const rest = words.length - MOST_LISTED + 1;
  return LIST.format(rest > 1 ? [...words.slice(0, MOST_LISTED - 1), `${rest} more`] : words);
}

/** For each release line that has the fix, its first release with it, oldest first. */
function releasesWith({ change, history }: HeldFix): string[] {
  const names = [
    ...landedBackports(change, history).map(({ release }) => release),
    mainRelease(change, history)?.name,
  ];
  const versioned = [...new Set(names)].flatMap((name) =>
    name ? { name, version: parseVersion(name) } : [],
  );
  versioned.sort((a, b) => (a.version && b.version ? compareVersions(a.version, b.version) : 0));
  return versioned.map(({ name }) => versionName(name));
}

/** The nearest release with the fix for someone who has `version`. */
function nextRelease(fix: HeldFix, version: Version): string | undefined {
  const { change, history } = fix;
  const firsts =
    history?.lines.flatMap(({ releases }) => firstRelease(change, history, releases)?.name ?? []) ?? [];
  const later = [...firsts.map(versionName), ...releasesWith(fix)].flatMap((name) => {
    const own = parseVersion(name);
    return own && compareVersions(own, version) > 0 ? { name, own } : [];
  });
  return later.sort((a, b) => compareVersions(a.own, b.own))[0]?.name;
}

/** "in 19.1.3", "on main, in no release yet" or "by 0a1b2c3d4": what follows "Fixed". */
export function whereFixed(fix: HeldFix, forVersion?: Version | null): string {
  const { change, history } = fix;
  const next = forVersion && nextRelease(fix, forVersion);
  const releases = next ? [next] : forVersion && history ? [] : releasesWith(fix).reverse();
  const line =
    forVersion && history?.lines.find(({ numbers }) => startsWithNumbers(forVersion.numbers, numbers));
  const isWaiting =
    line && history && carrier(change, history, line.tip) && !firstRelease(change, history, line.releases);
  if (releases.length > 0)
    return `in ${listOf(releases)}${isWaiting ? `, and on ${line.name} for its next release` : ""}`;
  const branches = landedBackports(change, history).flatMap(({ branch }) => branch ?? []);
  if (!history || !isPlaced(change)) {
    return `by ${shortRef(change.ref)}${branches.length > 0 ? ` and backported to ${listOf([...new Set(branches)])}` : ""}`;
  }
  const home = homeSteps(change)[0]?.branch ?? history.facts.mainBranch;
  const older = releasesWith(fix);
  return `on ${listOf([...new Set([home, ...branches])])}, ${older.length > 0 ? `and released only in ${listOf(older)}` : "in no release yet"}`;
}

export function wordRevert({ change }: HeldFix): string {
  const revert = homeSteps(change).findLast(({ applies }) => !applies);
  return `the fix, ${shortRef(change.ref)}, was reverted${revert ? ` by ${shortRef(revert.hash)}` : ""}`;
}

export const capitalized = (words: string): string => words.charAt(0).toUpperCase() + words.slice(1);
