import type { Evidence, FixJson } from "@/lib/contract/links";
import { projectOf } from "@/lib/model/keys";
import { isPlaced } from "../history/backports";
import type { CommitPool } from "../history/commit-pool";
import type { Identifier } from "../history/identify";
import { homeSteps, isReverted, type Trace } from "../history/trace-change";
import { refUrl, sameRef, UPSTREAM } from "../refs";
import type { Certainty, Change, Claim, Decided, KnownCommit, ThreadFacts, ToldBackport } from "../types";

export type WeighedFix = { change: Change; status: FixJson["status"] };

type Closing = KnownCommit["facts"]["closes"][number];
type Vote = { trace: Trace; certainty: Certainty; evidence: Evidence; revertedBy?: Evidence };
type Candidate = { trace: Trace; votes: Vote[]; told: ToldBackport[] };
type Case = { facts: ThreadFacts; names: string[]; claims: Claim[]; decisions: Decided[] };

/** Until then, "#123" in an LLVM commit was a Bugzilla number or a merged project's own. */
const LLVM_MOVED_TO_GITHUB = "2021-11-20";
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
  const project = projectOf(facts.key);
  const { repo, date } = commit;
  if (repo !== project && nameOf(repo) === nameOf(project)) return null;
  if (repo === UPSTREAM && projectOf(key) === UPSTREAM && date && date < LLVM_MOVED_TO_GITHUB) return null;
  // Another project's commit may only work around the bug, unless that project is upstream.
  const isForeign = repo !== project && repo !== UPSTREAM && !key.startsWith("bugzilla:");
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
      const { author, date, hash, repo } = commit;
      return [
        {
          trace,
          certainty,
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
  if (!revertedBy || votes[0]?.evidence.origin === "decision") return candidate;
  return { ...candidate, trace: { ...trace, change: { ...trace.change, revertedBy } } };
}

function gather(votes: Vote[]): Map<string, Candidate> {
  // A revert that repeats the fix's "Fixes #1" is not a second fix.
  const forward = new Set(votes.filter(({ trace }) => trace.isForward).map(({ trace }) => trace.origin));
  const candidates = new Map<string, Candidate>();
  for (const vote of votes.toSorted((a, b) => ORDER.indexOf(a.certainty) - ORDER.indexOf(b.certainty))) {
    if (!vote.trace.isForward && forward.has(vote.trace.origin)) continue;
    const candidate = candidates.get(idOf(vote.trace)) ?? { trace: vote.trace, votes: [], told: [] };
    candidate.votes.push(vote);
    candidates.set(idOf(vote.trace), candidate);
  }
  return candidates;
}

/** Applies decisions in order, so that the later of two stands. Returns the backports that were rejected. */
function obey(candidates: Map<string, Candidate>, identifier: Identifier, decisions: Decided[]): string[] {
  let rejectedBackports: string[] = [];
  const tag = (ref: string, evidence: Evidence): Candidate => {
    const trace = identifier.trace(ref);
    const candidate = candidates.get(idOf(trace)) ?? { trace, votes: [], told: [] };
    candidate.votes.unshift({ trace, certainty: "firm", evidence });
    candidates.set(idOf(trace), candidate);
    return candidate;
  };
  for (const { action, evidence } of decisions) {
    if (action.kind === "tag-fix") tag(action.ref, evidence);
    else if (action.kind === "confirm-link" && action.link === "fixed-by") tag(action.target, evidence);
    else if (action.kind === "tag-backport") {
      const { ref, branch, release } = action;
      tag(action.fix, evidence).told.push({
        fixes: [],
        ref: identifier.name(ref),
        state: "landed",
        branch,
        release,
        evidence,
      });
      rejectedBackports = rejectedBackports.filter((rejected) => rejected !== identifier.name(ref));
    } else if (action.kind === "reject-link" && action.link === "fixed-by") {
      candidates.delete(idOf(identifier.trace(action.target)));
    } else if (action.kind === "reject-link" && action.link === "backport-of") {
      rejectedBackports.push(identifier.name(action.target));
    }
  }
  return rejectedBackports;
}

/** A report's own fixes, from its thread, the commits that close it and what maintainers decided. */
export function weighFixes(pool: CommitPool, identifier: Identifier, report: Case): WeighedFix[] {
  const { facts, claims, decisions } = report;
  const said = claims.map((claim) => threadVote(identifier, claim));
  const byId = gather([...commitVotes(pool, identifier, report), ...said]);
  const rejected = obey(byId, identifier, decisions);
  const isKept = (ref: string | null): boolean =>
    !rejected.some((other) => ref !== null && sameRef(other, ref));

  const candidates = [...byId.values()].map(withRevert);
  const standing = (certainty: Certainty): Candidate[] =>
    candidates.filter(({ trace, votes }) => votes[0]?.certainty === certainty && !isReverted(trace.change));
  const isBorneOut =
    facts.isClosedAsDone && standing("firm").length === 0 && standing("expected").length === 1;
  const confirmed = standing(isBorneOut ? "expected" : "firm");

  return candidates.flatMap((candidate): WeighedFix[] => {
    const { trace, votes } = candidate;
    const isFor = ({ fixes }: ToldBackport): boolean =>
      fixes.length > 0
        ? fixes.some((ref) => idOf(identifier.trace(ref)) === idOf(trace))
        : confirmed.includes(candidate);
    const named = facts.backports
      .filter(isFor)
      .map((told) => ({ ...told, ref: told.ref && identifier.name(told.ref) }));
    const change: Change = {
      ...trace.change,
      steps: trace.change.steps.filter(({ role, hash }) => role === "main" || isKept(hash)),
      told: [...named, ...candidate.told].filter(({ ref }) => isKept(ref)),
      evidence: votes.map(({ evidence }) => evidence),
    };
    // A guess that was then reverted is nothing to tell of.
    if (isReverted(change)) return votes[0]?.certainty === "hedged" ? [] : [{ change, status: "reverted" }];
    return [{ change, status: confirmed.includes(candidate) ? "confirmed" : "suggested" }];
  });
}
