import type { Change, KnownCommit, Step } from "../types";
import { byAge, type CommitPool, tokensAround } from "./commit-pool";
import { type Tie, tiesOf } from "./commit-ties";

export type Trace = {
  change: Change;
  /** The same for every commit of one change, and for its reverts. */
  origin: string;
  /** False when the commit asked about takes the origin out. */
  isForward: boolean;
  /** News about any of these may alter the trace. */
  tokens: string[];
};

/** Follows copies and reverts back to the commit that began it all. */
function findOrigin(pool: CommitPool, commit: KnownCommit): { origin: KnownCommit; isForward: boolean } {
  const seen = new Set([commit]);
  let [origin, isForward] = [commit, true];
  for (let [tie] = tiesOf(pool, origin); tie && !seen.has(tie.to); [tie] = tiesOf(pool, origin)) {
    if (tie.kind === "reverts") isForward = !isForward;
    origin = tie.to;
    seen.add(origin);
  }
  return { origin, isForward };
}

type Member = { isForward: boolean; method: Tie["method"] };

function findFamily(pool: CommitPool, origin: KnownCommit): Map<KnownCommit, Member> {
  const family = new Map<KnownCommit, Member>([[origin, { isForward: true, method: null }]]);
  for (const [member, { isForward }] of family) {
    for (const other of tokensAround(member).flatMap((token) => pool.withToken(token))) {
      const ties = family.has(other) ? [] : tiesOf(pool, other);
      const tie = ties.find(({ to }) => to === member);
      if (!tie) continue;
      const method = ties.find(({ kind }) => kind === "copies")?.method ?? null;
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
export function homeSteps(change: Pick<Change, "steps">): Step[] {
  const onMain = change.steps.filter(({ role }) => role === "main");
  return onMain.some(({ applies }) => applies)
    ? onMain
    : change.steps.filter(({ role }) => role === "release");
}

export const isReverted = (change: Change): boolean =>
  change.revertedBy !== undefined || (homeSteps(change).length > 0 && !lastingStep(homeSteps(change)));

/** The change that a commit makes: its original, reverts, reapplies and copies. */
export function traceChange(pool: CommitPool, commit: KnownCommit): Trace {
  const { origin, isForward } = findOrigin(pool, commit);
  const family = findFamily(pool, origin);
  const members = [...family.keys()].sort(byAge);
  const all = members.map((member): Step => {
    const { id, hash, date, place, facts } = member;
    const applies = family.get(member)?.isForward === isForward;
    return {
      id,
      hash,
      date,
      place,
      subject: facts.subject,
      applies,
      ...pool.locate(member),
      method: family.get(member)?.method ?? null,
    };
  });
  // When the change is itself a revert, what it first took out is no step of it.
  const first = all.findIndex(({ applies, role }) => applies && role === "main");
  const steps = isForward
    ? all
    : all.filter(
        (step, index) => step.applies || (step.hash !== origin.hash && index > first && !step.method),
      );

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
      told: [],
      evidence: [],
    },
    origin: origin.hash,
    isForward,
    tokens: [...new Set([commit, ...members].flatMap(tokensAround))],
  };
}
