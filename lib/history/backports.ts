import type { FixJson } from "@/lib/contract/links";
import type { History, Release, ReleaseLine } from "./history";
import { isHash, sameRef } from "./refs";
import { commitThatBringsFix, homeSteps, lastingStep } from "./trace-change";
import type { TracedFix, Step } from "./types";

export type Backport = FixJson["backports"][number] & { at: string | null; detail: string | null };

export const isPlaced = (change: TracedFix): boolean =>
  change.steps.some(({ place, applies }) => place && applies);

/** The first of these releases that has the change for good. A release candidate counts until there is a final release. */
export function firstRelease(change: TracedFix, history: History, releases: Release[]): Release | null {
  const since = releases.slice(
    releases.findLastIndex((release) => !commitThatBringsFix(change, history, release)) + 1,
  );
  return since.find(({ version }) => !version.pre) ?? since[0] ?? null;
}

/** The first release that has the change from main, with no backport. */
export function mainRelease(change: TracedFix, history: History | undefined): Release | null {
  const landing = lastingStep(homeSteps(change));
  if (!history || !landing) return null;
  for (const line of history.lines) {
    const release = firstRelease(change, history, line.releases);
    if (release && commitThatBringsFix(change, history, release)?.role === landing.role) return release;
  }
  return null;
}

/** Null for a fix that is known only by its pull request or review. */
export const commitToPick = ({ ref, spellings }: TracedFix): string | null =>
  [ref, ...spellings].find(isHash) ?? null;

export function cherryPickCommand(change: TracedFix, history: History | undefined): string | null {
  const place = lastingStep(homeSteps(change))?.place;
  const parent = place && history?.graph.isMerge(place) ? "-m 1 " : "";
  const hash = commitToPick(change);
  return hash ? `git cherry-pick -x ${parent}${hash}` : null;
}

/** The copies of a change on release branches, less those that were reverted there. */
function lastingCopies(change: TracedFix): Step[] {
  const copies = change.steps.filter(({ role }) => role === "release");
  const isOwn = homeSteps(change)[0]?.role === "release";
  const branches = [...new Set(copies.map(({ branch }) => branch))];
  return branches
    .flatMap((name) => lastingStep(copies.filter(({ branch }) => branch === name)) ?? [])
    .filter(({ hash }) => !isOwn || hash !== change.ref);
}

export const lineNamed = (history: History | undefined, name: string | null): ReleaseLine | undefined =>
  history?.lines.find((line) => line.name === name);

/** The backports that landed. Where git knows of one on a branch, what a thread says of that branch is ignored. */
export function landedBackports(change: TracedFix, history?: History): Backport[] {
  const fromHistory = lastingCopies(change).map(({ hash, branch, method, date }): Backport => {
    const release = history && firstRelease(change, history, lineNamed(history, branch)?.releases ?? []);
    const reported = change.reportedBackports.find(({ ref }) => ref !== null && sameRef(ref, hash));
    const known = {
      branch: branch ?? reported?.branch ?? null,
      release: release?.name ?? (history ? null : (reported?.release ?? null)),
    };
    return { ref: hash, ...known, method: method ?? "subject", at: date, detail: null };
  });
  const copies = change.steps.filter(({ role }) => role === "release");
  const fromThreads = change.reportedBackports.flatMap(
    ({ ref, state, branch, release, evidence }): Backport[] => {
      const isTagged = evidence.origin === "decision";
      const isSuperseded = copies.some(
        (copy) => sameRef(copy.hash, ref ?? "") || (!isTagged && (!branch || copy.branch === branch)),
      );
      if (state !== "landed" || !ref || isSuperseded) return [];
      return [
        {
          ref,
          branch,
          release,
          method: isTagged ? "maintainer" : "thread",
          at: evidence.at,
          detail: isTagged ? null : evidence.text,
        },
      ];
    },
  );
  const unique = [
    ...new Map([...fromHistory, ...fromThreads].map((backport) => [backport.ref, backport])).values(),
  ];
  return unique.sort((a, b) => (a.branch ?? "").localeCompare(b.branch ?? "", "en", { numeric: true }));
}
