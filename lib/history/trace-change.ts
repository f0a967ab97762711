import { byAge, type CommitPool, tokensAround } from "./commit-pool";
import { tiesOf } from "./commit-ties";
import type { GraphPosition } from "./graph";
import type { History } from "./history";
import type { TracedFix, KnownCommit, Step, Tie } from "./types";

export type Trace = {
  change: TracedFix;
  /** The same for every commit of one change, and for its reverts. */
  origin: string;
  /** False when the commit asked about takes the origin out. */
  isForward: boolean;
  /** A new commit with any of these tokens may alter the trace. */
  tokens: string[];
};

type Origin = { origin: KnownCommit; isForward: boolean };

/** Follows copies and reverts back to the first commit. A backport of several changes is an origin of its own. */
function findOrigin(pool: CommitPool, commit: KnownCommit, later: KnownCommit[] = []): Origin {
  const path = [...later, commit];
  const ties = tiesOf(pool, commit).filter(({ to }) => !path.includes(to));
  const copied = ties.filter(({ kind }) => kind === "copies");
  const origins = (copied.length > 0 ? copied : ties.slice(0, 1)).map(({ to, kind }): Origin => {
    const { origin, isForward } = findOrigin(pool, to, path);
    return { origin, isForward: kind === "reverts" ? !isForward : isForward };
  });
  const [first] = origins;
  return first && origins.every(({ origin }) => origin === first.origin)
    ? first
    : { origin: commit, isForward: true };
}

type Member = { isForward: boolean; method: Tie["method"] };

function findFamily(pool: CommitPool, origin: KnownCommit): Map<KnownCommit, Member> {
  const family = new Map<KnownCommit, Member>([[origin, { isForward: true, method: null }]]);
  for (const [member, { isForward }] of family) {
    for (const other of tokensAround(member).flatMap((token) => pool.withToken(token))) {
      const ties = family.has(other) ? [] : tiesOf(pool, other);
      const tie = ties.find(({ to }) => to === member);
      if (!tie) continue;
      const method = tie.method ?? ties.find(({ kind }) => kind === "copies")?.method ?? null;
      family.set(other, { isForward: tie.kind === "reverts" ? !isForward : isForward, method });
    }
  }
  return family;
}

/** The step that decides whether a run of steps has the change. */
export function lastingStep(steps: Step[]): Step | null {
  const last = steps.at(-1);
  if (steps.every(({ place }) => place)) return last?.applies ? last : null;
  // `git log` text has author dates, which a reapply may keep, so there the steps are counted instead.
  const landings = steps.filter(({ applies }) => applies);
  return landings.length > steps.length - landings.length ? (landings.at(-1) ?? null) : null;
}

/** The steps on main, or on the release branches for a change that never was on main. */
export function homeSteps(change: Pick<TracedFix, "steps">): Step[] {
  const onMain = change.steps.filter(({ role }) => role === "main");
  return onMain.some(({ applies }) => applies)
    ? onMain
    : change.steps.filter(({ role }) => role === "release");
}

export const isReverted = (change: TracedFix): boolean =>
  change.revertedBy !== undefined || (homeSteps(change).length > 0 && !lastingStep(homeSteps(change)));

/** GitHub writes a squashed pull request, "Subject (#12)", at the moment that it merges it, as it does a merge. */
const hasOnlyAuthorDate = ({ place, date, hasCommitDate, facts }: KnownCommit): boolean =>
  !place &&
  date !== null &&
  !hasCommitDate &&
  !/\(#\d+\)$|^(?:Merge pull request|Auto merge of) #/.test(facts.subject);

/** A commit's family as the steps of its change, oldest first. */
function familySteps(
  pool: CommitPool,
  commit: KnownCommit,
): Origin & { members: KnownCommit[]; steps: Step[] } {
  const { origin, isForward } = findOrigin(pool, commit);
  const family = findFamily(pool, origin);
  const members = [...family.keys()].sort(byAge);
  const all = members.map((member): Step => {
    const { id, hash, date, place, facts } = member;
    const applies = family.get(member)?.isForward === isForward;
    const method = family.get(member)?.method ?? null;
    return {
      id,
      hash,
      date,
      place,
      subject: facts.subject,
      applies,
      ...pool.locate(member),
      method,
      ...(hasOnlyAuthorDate(member) && { isAuthorDate: true }),
    };
  });
  // When the change is itself a revert, the commit that it took out is not one of its steps.
  const first = all.findIndex(({ applies, role }) => applies && role === "main");
  const steps = isForward
    ? all
    : all.filter(
        (step, index) => step.applies || (step.hash !== origin.hash && index > first && !step.method),
      );
  return { origin, isForward, members, steps };
}

/** The step that gives the commit at `tip` the change, or null if it lacks it. */
export function commitThatBringsFix(
  { steps }: Pick<TracedFix, "steps">,
  history: History,
  tip: GraphPosition,
): Step | null {
  const last = steps.findLast(({ place }) => place && history.contains(tip, place));
  return last?.applies ? last : null;
}

/**
 * A pull request that was merged, and not squashed, can be picked or reverted as its merge or commit by commit.
 * These are the steps taken the other way. A branch has a merge once it has all of the merge's commits.
 */
function stepsThroughMerges(
  pool: CommitPool,
  commit: KnownCommit,
): { members: KnownCommit[]; steps: Step[] } {
  const history = pool.histories.get(commit.repo);
  const [parts, merges] = [pool.mergedBy(commit), pool.mergesOf(commit)];
  const others = [...parts, ...merges];
  const families = others.map((other) => familySteps(pool, other));
  const newest = Math.max(commit.id, ...others.map(({ id }) => id));
  const counts = ({ id, place, applies, role }: Step): boolean => {
    if (!history || !place || (role === "main" && id <= newest)) return false;
    const has = families.map((family) => commitThatBringsFix(family, history, place) !== null);
    // Reverting one commit of several, perhaps a test, does not take the change off main.
    return applies ? has.every(Boolean) : role !== "main" || !has.some(Boolean);
  };
  return {
    members: families.flatMap(({ members }) => members),
    steps: families.flatMap(({ steps }) => steps).filter(counts),
  };
}

/** The change that a commit makes: its original, reverts, reapplies and copies. */
export function traceChange(pool: CommitPool, commit: KnownCommit): Trace {
  const { origin, isForward, members, steps: direct } = familySteps(pool, commit);
  const merged = isForward ? stepsThroughMerges(pool, origin) : { members: [], steps: [] };
  const added = merged.steps.filter(({ hash }) => direct.every((step) => step.hash !== hash));
  const steps = added.length > 0 ? [...direct, ...added].sort((a, b) => a.id - b.id) : direct;
  const home = homeSteps({ steps });
  const landing = lastingStep(home) ?? home.findLast(({ applies }) => applies);
  const ref = landing?.hash ?? commit.hash;
  const landed = members.filter(
    ({ hash }) => hash === ref || home.some((step) => step.applies && step.hash === hash),
  );
  const spellings = new Set(landed.flatMap(({ hash, facts }) => [hash, ...facts.names]));
  spellings.delete(ref);
  return {
    change: {
      ref,
      spellings: [...spellings],
      repo: commit.repo,
      subject: (landing ?? commit.facts).subject || null,
      steps,
      reportedBackports: [],
      evidence: [],
    },
    origin: origin.hash,
    isForward,
    tokens: [...new Set([commit, ...members, ...merged.members].flatMap(tokensAround))],
  };
}
