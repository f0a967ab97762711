import { calendarOf, compareVersionNames, dayOf, firstLineWith, versionName } from "@/lib/compilers";
import { type HeldFix, homeSteps, landedBackports, shortRef, type ReportedBackport } from "@/lib/history";
import { calendarSpan, type ChangeInHistory, firstReleaseOf, isInClone, landingOf } from "@/lib/releases";
import { listOf, quoted } from "./sentences";

/** For each release line that has the fix by a backport, and then from main, its first release with it. */
function releasesWith(fix: ChangeInHistory): string[] {
  const names = [
    ...landedBackports(fix.change, fix.history).map(({ release }) => release),
    firstReleaseOf(fix),
  ];
  return [...new Set(names.flatMap((name) => (name ? versionName(name) : [])))].sort(compareVersionNames);
}

/** Where the release calendar puts a fix. Null if it cannot. */
function whereByCalendar(fix: ChangeInHistory): string | null {
  const { repo, steps } = fix.change;
  const landing = landingOf(fix.change);
  const span = calendarSpan(fix);
  const first = firstReleaseOf(fix);
  if (first) return `in ${first} and later`;
  const isBranched = calendarOf(repo).some(({ name }) => name === span.with?.name);
  const sure = span.with && isBranched ? span.with.firstRelease : null;
  if (!landing.at) {
    if (sure) return `in ${sure} at the latest`;
    const likely = steps.length > 0 && landing.earliest && firstLineWith(repo, landing.earliest);
    if (likely) return `in ${likely.firstRelease} at the earliest`;
    return span.without && `after ${span.without.name} branched`;
  }
  const near = span.next;
  const onMain = `on main on ${dayOf(landing.at)}`;
  if (!near) return span.without ? `${onMain}, in no release yet` : sure && `in ${sure} at the latest`;
  const perhaps = `perhaps in ${near.firstRelease}, which branched at about that time`;
  return `${sure ? `in ${sure} and later` : onMain}, and ${perhaps}`;
}

function whereWithoutClone(fix: ChangeInHistory): string | null {
  const backports = landedBackports(fix.change).flatMap(({ release, branch }) =>
    release ? versionName(release) : (branch ?? []),
  );
  const backported = backports.length > 0 ? `backported to ${listOf([...new Set(backports)])}` : null;
  const onMain = whereByCalendar(fix);
  return backported ? `${onMain ?? "on main"}, and ${backported}` : onMain;
}

/** What follows "fixed": "in 20.1.0 and 19.1.3", "on main, in no release yet". Null if nothing places the fix. */
export function whereFixed(fix: ChangeInHistory): string | null {
  if (!isInClone(fix)) return whereWithoutClone(fix);
  const { change, history } = fix;
  const releases = releasesWith(fix).toReversed();
  const waiting = landedBackports(change, history).flatMap(({ release, branch }) =>
    release ? [] : (branch ?? []),
  );
  const home = firstReleaseOf(fix) ? [] : [homeSteps(change)[0]?.branch ?? history.facts.mainBranch];
  const branches = listOf([...new Set([...home, ...waiting])]);
  if (releases.length === 0) return `on ${branches}, in no release yet`;
  return `in ${listOf(releases)}${branches ? `, and on ${branches} for its next release` : ""}`;
}

/** The last that was heard of each backport that is not known to have landed. */
export function pendingBackports({ change, history }: HeldFix): ReportedBackport[] {
  const landed = landedBackports(change, history);
  const latest = new Map(change.reportedBackports.map((backport) => [backport.branch, backport]));
  return [...latest.values()].filter(
    ({ state, branch }) => state !== "landed" && !landed.some((one) => !branch || one.branch === branch),
  );
}

export function wordPendingBackport({ state, branch, ref }: ReportedBackport): string {
  const backport = `a backport${branch ? ` to ${branch}` : ""}`;
  if (state === "failed") return `${backport} was tried, and failed`;
  return `${backport} was requested${ref ? ` in ${shortRef(ref)}` : ""}, but is not known to have landed`;
}

export function wordRevert({ change }: HeldFix): string {
  const revert = homeSteps(change).findLast(({ applies }) => !applies);
  const said = change.revertedBy ? `: ${quoted(change.revertedBy.text)}` : "";
  return `the fix, ${shortRef(change.ref)}, was reverted${revert ? ` by ${shortRef(revert.hash)}` : said}`;
}
