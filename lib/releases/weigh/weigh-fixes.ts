import type { Certainty, Claim, ThreadFacts } from "@/lib/claims";
import { compilerOfProject, repoOfProject } from "@/lib/compilers";
import type { Evidence, FixJson } from "@/lib/contract/links";
import { type ReportEffects } from "@/lib/decisions";
import {
  type TracedFix,
  type CommitPool,
  homeSteps,
  type Identifier,
  isPlaced,
  isReverted,
  type KnownCommit,
  refUrl,
  sameRef,
  tiesOf,
  type ReportedBackport,
  type Trace,
  UPSTREAM,
} from "@/lib/history";
import { projectOf } from "@/lib/model/keys";

export type WeighedFix = { change: TracedFix; status: FixJson["status"] };

type Closing = KnownCommit["facts"]["closes"][number];
type Vote = { trace: Trace; certainty: Certainty; evidence: Evidence; revertedBy?: Evidence };
type Candidate = { trace: Trace; votes: Vote[]; reportedBackports: ReportedBackport[] };
type Case = {
  facts: ThreadFacts;
  names: string[];
  claims: Claim[];
  decided: ReportEffects;
};

const DAY_MS = 86_400_000;
const ORDER: Certainty[] = ["firm", "expected", "hedged"];

const nameOf = (repo: string | null): string | undefined => repo?.split("/")[1];
const idOf = ({ origin, isForward }: Trace): string => `${isForward} ${origin}`;

function commitCertainty(
  commit: KnownCommit,
  key: string,
  isFirm: boolean,
  facts: ThreadFacts,
): Certainty | null {
  const project = repoOfProject(projectOf(facts.key));
  const { repo, date } = commit;
  const isInBugzilla = key.startsWith("bugzilla:");
  if (repo !== project && nameOf(repo) === nameOf(project) && !isInBugzilla) return null;
  // Before a project left Bugzilla, "#123" in its commits was a Bugzilla number or a merged project's own.
  const movedOn = compilerOfProject(repo)?.project?.bugzilla?.closed?.on;
  if (projectOf(key) === repo && date && movedOn && date < movedOn) return null;
  // Another project's commit may only work around the bug, unless that project is upstream.
  const isForeign = repo !== project && repo !== UPSTREAM && !isInBugzilla;
  const isTooOld = date && facts.createdAt && Date.parse(date) < Date.parse(facts.createdAt) - 365 * DAY_MS;
  if (!isFirm || isForeign || isTooOld) return "hedged";
  return date && facts.doubtedAt && date < facts.doubtedAt ? "expected" : "firm";
}

/** A commit that merely names a closed issue is a guess at its fix, unless it is a revert or only adds a test. */
function mentionOf({ facts }: KnownCommit, name: string): Closing | undefined {
  const isGuess = facts.action !== "revert" && !/\b(?:NFC|[Pp]re-?commit|[Tt]ests?)\b/.test(facts.subject);
  const key = isGuess ? facts.mentions.find((mention) => sameRef(mention, name)) : undefined;
  return key ? { key, line: `${facts.subject} (names ${key})`, isFirm: false } : undefined;
}

function commitVotes(pool: CommitPool, identifier: Identifier, { facts, names, claims }: Case): Vote[] {
  const closingOf = (commit: KnownCommit, name: string): Closing | undefined =>
    commit.facts.closes.find(({ key }) => sameRef(key, name));
  const isUnexplained =
    facts.isClosedAsDone &&
    claims.every(({ certainty }) => certainty !== "firm") &&
    !names.some((name) => pool.withToken(name).some((commit) => closingOf(commit, name)));
  return names.flatMap((name) =>
    pool.withToken(name).flatMap((commit): Vote[] => {
      const closes = closingOf(commit, name) ?? (isUnexplained ? mentionOf(commit, name) : undefined);
      const certainty = closes && commitCertainty(commit, name, closes.isFirm, facts);
      if (!closes || !certainty) return [];
      const trace = identifier.traceCommit(commit);
      if (pool.locate(commit).role === "other") return [];
      // A backport of several changes repeats their "Fixes #1", and does not say which of them is the fix.
      const originals =
        trace.origin === commit.hash ? tiesOf(pool, commit).filter(({ kind }) => kind === "copies") : [];
      if (originals.some(({ to }) => closingOf(to, name))) return [];
      const { author, date, hash, repo } = commit;
      return [
        {
          trace,
          certainty: originals.length > 0 ? "hedged" : certainty,
          evidence: { origin: "commit", text: closes.line, author, at: date, url: refUrl(hash, repo) },
        },
      ];
    }),
  );
}

function threadVote(identifier: Identifier, { target, repo, certainty, evidence, revertedBy }: Claim): Vote {
  const trace = identifier.trace(target, repo);
  const home = homeSteps(trace.change);
  if (trace.change.steps.length > 0 && home.length === 0) return { trace, certainty: "hedged", evidence };
  // Where git shows a revert, it also shows whether the fix landed again.
  if (!revertedBy || home.length > 1) return { trace, certainty, evidence };
  // A clone that shows no revert may be older than the thread, or the thread may be wrong.
  if (isPlaced(trace.change)) return { trace, certainty: "hedged", evidence };
  return { trace, certainty, evidence, revertedBy };
}

/** Marks a fix that its thread says was reverted, unless a maintainer confirmed it all the same. */
function withRevert(candidate: Candidate): Candidate {
  const { trace, votes } = candidate;
  const revertedBy = votes.find((vote) => vote.revertedBy)?.revertedBy;
  if (!revertedBy || isTagged(candidate)) return candidate;
  return { ...candidate, trace: { ...trace, change: { ...trace.change, revertedBy } } };
}

function gather(votes: Vote[]): Map<string, Candidate> {
  // A revert that repeats the fix's "Fixes #1" is not a second fix.
  const forward = new Set(votes.filter(({ trace }) => trace.isForward).map(({ trace }) => trace.origin));
  const candidates = new Map<string, Candidate>();
  for (const vote of votes.toSorted((a, b) => ORDER.indexOf(a.certainty) - ORDER.indexOf(b.certainty))) {
    if (!vote.trace.isForward && forward.has(vote.trace.origin)) continue;
    const candidate = candidates.get(idOf(vote.trace)) ?? {
      trace: vote.trace,
      votes: [],
      reportedBackports: [],
    };
    candidate.votes.push(vote);
    candidates.set(idOf(vote.trace), candidate);
  }
  return candidates;
}

/** Applies maintainers' decisions, the later of two winning. Returns the backports that they rejected. */
function obey(
  candidates: Map<string, Candidate>,
  identifier: Identifier,
  decided: ReportEffects,
): Set<string> {
  const rejected = new Set<string>();
  const candidateFor = (ref: string): Candidate => {
    const trace = identifier.trace(ref);
    const candidate = candidates.get(idOf(trace)) ?? { trace, votes: [], reportedBackports: [] };
    candidates.set(idOf(trace), candidate);
    return candidate;
  };
  for (const { ref: given, tagged, evidence } of decided.backports) {
    const ref = identifier.name(given);
    if (!tagged) {
      rejected.add(ref);
      continue;
    }
    rejected.delete(ref);
    const { trace, votes, reportedBackports } = candidateFor(tagged.fix);
    // A backport's tag only suggests its fix.
    votes.push({ trace, certainty: "hedged", evidence });
    reportedBackports.push({
      fixes: [],
      ref,
      state: "landed",
      branch: tagged.branch,
      release: tagged.release,
      evidence,
    });
  }
  for (const { ref, isConfirmed, evidence } of decided.fixes) {
    const { trace, votes } = candidateFor(ref);
    if (isConfirmed) votes.unshift({ trace, certainty: "firm", evidence });
    else votes.length = 0;
  }
  for (const [id, { votes }] of candidates) if (votes.length === 0) candidates.delete(id);
  return rejected;
}

const isTagged = ({ votes: [first] }: Candidate): boolean =>
  first?.certainty === "firm" && first.evidence.origin === "decision";

/** Where a pull request's merge and one of its commits both close the issue, the commit is the fix. */
function withoutMerges(pool: CommitPool, candidates: Candidate[]): Candidate[] {
  const firm = candidates
    .filter(({ votes }) => votes[0]?.certainty === "firm")
    .map(({ trace }) => trace.origin);
  return candidates.filter((candidate) => {
    const commit = pool.find(candidate.trace.origin, candidate.trace.change.repo);
    return !commit || isTagged(candidate) || !pool.mergedBy(commit).some(({ hash }) => firm.includes(hash));
  });
}

/** A report's own fixes, from its thread, the commits that close it and what maintainers decided. */
export function weighFixes(pool: CommitPool, identifier: Identifier, report: Case): WeighedFix[] {
  const { facts, claims, decided } = report;
  const said = claims.map((claim) => threadVote(identifier, claim));
  const byId = gather([...commitVotes(pool, identifier, report), ...said]);
  const rejected = [...obey(byId, identifier, decided)];
  const isKept = (ref: string | null): boolean =>
    !rejected.some((other) => ref !== null && sameRef(other, ref));

  const candidates = withoutMerges(pool, [...byId.values()]).map(withRevert);
  const unreverted = (certainty: Certainty): Candidate[] =>
    candidates.filter(({ trace, votes }) => votes[0]?.certainty === certainty && !isReverted(trace.change));
  // The closing confirms a "should be fixed by" that has no rival.
  const isSoleExpected =
    facts.isClosedAsDone && unreverted("firm").length === 0 && unreverted("expected").length === 1;
  const confirmed = unreverted(isSoleExpected ? "expected" : "firm");

  return candidates.flatMap((candidate): WeighedFix[] => {
    const { trace, votes } = candidate;
    const isFor = ({ fixes }: ReportedBackport): boolean =>
      fixes.length > 0
        ? fixes.some((ref) => idOf(identifier.trace(ref)) === idOf(trace))
        : confirmed.includes(candidate);
    const named = facts.backports
      .filter(isFor)
      .map((backport) => ({ ...backport, ref: backport.ref && identifier.name(backport.ref) }));
    const change: TracedFix = {
      ...trace.change,
      steps: trace.change.steps.filter(({ role, hash }) => role === "main" || isKept(hash)),
      reportedBackports: [...named, ...candidate.reportedBackports].filter(({ ref }) => isKept(ref)),
      evidence: votes.map(({ evidence }) => evidence),
    };
    // A guess that was then reverted is not shown.
    if (isReverted(change)) return votes[0]?.certainty === "hedged" ? [] : [{ change, status: "reverted" }];
    return [{ change, status: confirmed.includes(candidate) ? "confirmed" : "suggested" }];
  });
}
