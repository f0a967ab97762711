import type { Build } from "@/lib/crash";
import { isHash, isKey, sameRef, Spellings } from "@/lib/history";
import { projectOf } from "@/lib/model/keys";
import type { Thread } from "@/lib/model/thread";
import { readBisectedCommits } from "./bisections";
import { readCommitNotices } from "./commit-notices";
import { readEventClaims } from "./event-claims";
import { isPullRequest, type PostClaim, readPostClaims, readPullRequestClaims } from "./post-claims";
import { readProse } from "./prose";
import { summarizeRegression } from "./regression";
import { readReleaseStatements } from "./release-statements";
import { readLastWord, readRemark } from "./remarks";
import type { ReportStatus } from "./status";
import { readThreadBackports } from "./thread-backports";
import { revertReader } from "./thread-reverts";
import type { Certainty, Claim, Remark, ThreadFacts } from "./types";

const MOST_CLAIMS = 500;
const NOT_PLANNED = /^(?:wont-?fix|invalid|not a bug)$/i;

const hasLabel = (thread: Thread, name: RegExp): boolean =>
  thread.labels?.some((label) => name.test(label)) ?? false;
const isMarkedDuplicate = (thread: Thread): boolean =>
  thread.stateReason === "duplicate" || hasLabel(thread, /^(?:\w+[:/-] ?)?duplicate$/i);

const withoutPosition = <Said extends { postsAfter: number }>({
  postsAfter: _,
  ...rest
}: Said): Omit<Said, "postsAfter"> => rest;

function statusOf(thread: Thread, remark: Remark | null): ReportStatus {
  if (isMarkedDuplicate(thread)) return "duplicate";
  if (thread.state !== "closed") return remark?.status ?? thread.state ?? "unknown";
  if (remark && remark.status !== "still-crashes") return remark.status;
  return thread.stateReason === "not-planned" || hasLabel(thread, NOT_PLANNED) ? "wont-fix" : "closed";
}

/** A hedged "duplicate of #N" becomes firm when the issue is then labelled a duplicate, or closed on those words. */
function borneOutDuplicate(thread: Thread, claims: PostClaim[], others: Claim[]): PostClaim | null {
  const isDuplicate = ({ kind, isInbound }: Claim): boolean => kind === "duplicate-of" && !isInbound;
  const all = [...claims, ...others];
  if (all.some((claim) => isDuplicate(claim) && claim.certainty === "firm")) return null;
  const isMarked = isMarkedDuplicate(thread);
  const worded = claims.filter(isDuplicate);
  // Under the label, a comment that is little more than a link names the original.
  const isPointer = ({ kind, evidence, postsAfter }: PostClaim): boolean =>
    kind === "related" &&
    postsAfter <= 1 &&
    postsAfter < thread.posts.length - 1 &&
    /^(?:see:? |this is )?\S+$/i.test(evidence.text);
  const candidates = worded.length > 0 || !isMarked ? worded : claims.filter(isPointer);
  const latest = Math.min(...candidates.map(({ postsAfter }) => postsAfter));
  const [last, ...rivals] = candidates.filter(({ postsAfter }) => postsAfter === latest);
  const hasRival = rivals.some(({ target }) => !sameRef(target, last?.target ?? ""));
  if (!last || (hasRival && (!isMarked || /\bor\b/.test(last.evidence.text)))) return null;
  const isClosedOnIt =
    thread.state === "closed" &&
    latest === 0 &&
    thread.posts.length > 1 &&
    thread.stateReason !== "completed" &&
    !/\b(?:but|though|different)\b/.test(last.evidence.text) &&
    !others.some(({ kind }) => kind === "fixed-by");
  return isMarked || isClosedOnIt ? last : null;
}

/** Where a thread names one pull request as the fix and asks for one commit to be picked, they are one change. */
function pickedPullRequest(claims: Claim[], picked: Claim[], sameChanges: string[][]): string[][] {
  const fixes = claims.filter(({ kind, isInbound }) => kind === "fixed-by" && !isInbound);
  const [hash, pull] = [picked[0]?.target, fixes.find(({ target }) => isKey(target))?.target];
  if (!hash || !pull || sameChanges.flat().some((ref) => sameRef(ref, pull))) return [];
  const isOneOfThem = ({ target, certainty, revertedBy }: Claim): boolean =>
    certainty !== "hedged" && !revertedBy && (sameRef(target, hash) || sameRef(target, pull));
  return fixes.every(isOneOfThem) ? [[pull, hash]] : [];
}

/** All that one thread says about other reports, fixes and backports. `build` is its first crash's. */
export function readThreadFacts(thread: Thread, build?: Build): ThreadFacts {
  const project = projectOf(thread.key);
  const prose = readProse(thread);
  const notices = readCommitNotices(thread, prose);
  const reported = readThreadBackports(thread, prose);
  const backports = [...reported.all, ...notices.backports];
  const posts = readPostClaims(thread, prose);
  const events = readEventClaims(thread, {
    project,
    backportRequests: backports.flatMap(({ ref }) => ref ?? []),
    wasReopenedForBackport: backports.length > 0,
  });
  const remark = readRemark(thread, prose);
  const duplicate = borneOutDuplicate(thread, posts.claims, events.claims);
  const pulls = thread.events.flatMap((event) =>
    event.type === "pull-request-mention" ? event.pullRequest : [],
  );
  const unmerged = pulls.flatMap(({ key, state }) => (state === "open" || state === "closed" ? key : []));
  const unmarked = thread.events.flatMap((event) =>
    event.type === "unmarked-duplicate" ? event.target : [],
  );

  const sameChanges = [...posts.sameChanges, ...events.sameChanges];
  const withRevert = revertReader(thread, prose, posts, new Spellings(sameChanges));
  const wasReverted = (claim: Claim): boolean => withRevert(claim).revertedBy !== undefined;

  const certaintyOf = (claim: PostClaim): Certainty => {
    const isAmong = (refs: string[]): boolean => refs.some((ref) => sameRef(ref, claim.target));
    if (claim.kind === "duplicate-of" && isAmong(unmarked)) return "hedged";
    if (claim === duplicate) return "firm";
    if (claim.kind !== "fixed-by") return claim.certainty;
    const isContradicted =
      remark?.status === "still-crashes" && remark.postsAfter <= claim.postsAfter && !wasReverted(claim);
    // "Should be fixed by" long before the end was not what closed the issue.
    const isStale = claim.certainty === "expected" && claim.postsAfter > 2 && backports.length === 0;
    return isContradicted || isStale || isAmong(unmerged) ? "hedged" : claim.certainty;
  };
  const isBackport = ({ kind, target }: Claim): boolean =>
    kind === "fixed-by" && backports.some(({ ref }) => ref !== null && sameRef(ref, target));
  const said = posts.claims
    .filter((claim) => !isBackport(claim))
    .map((claim): Claim => ({
      ...withoutPosition(claim),
      kind: claim === duplicate ? "duplicate-of" : claim.kind,
      certainty: certaintyOf(claim),
    }));
  // What is picked for a crash is its fix. Of several commits, some are only its tests or groundwork.
  const picked = reported.picked.flatMap(({ fixes, evidence }) =>
    fixes.map((target): Claim => ({
      kind: "fixed-by",
      target,
      certainty: fixes.length === 1 ? "expected" : "hedged",
      evidence,
    })),
  );
  const bisected = readBisectedCommits(thread);
  const isBisected = ({ target }: Claim): boolean => bisected.some((claim) => sameRef(claim.target, target));
  const claims = [
    ...events.claims,
    ...said.filter((claim) => !isBisected(claim)),
    ...picked,
    ...readPullRequestClaims(thread, prose, project),
  ]
    .map(withRevert)
    .concat(notices.claims, bisected)
    .sort((a, b) => Number(a.kind === "related") - Number(b.kind === "related"))
    .slice(0, MOST_CLAIMS);
  const hashes = claims.filter(
    ({ kind, target }) => kind === "fixed-by" && isHash(target) && target.length > 7,
  );
  const releases = readReleaseStatements(thread, prose, remark);
  const status = statusOf(thread, remark);
  const doubts = [
    ...thread.events.map(({ type, at }) => (type === "reopened" && backports.length === 0 ? at : null)),
    remark?.status === "still-crashes" ? remark.evidence.at : null,
  ];
  return {
    key: thread.key,
    createdAt: thread.createdAt,
    closedAt: thread.closedAt,
    closedByChangeAt: thread.events
      .flatMap((event) =>
        event.type === "closed" && (event.commit ?? event.pullRequest) ? (event.at ?? []) : [],
      )
      .concat(notices.landedAt),
    state: thread.state,
    doubtedAt: doubts.filter(Boolean).sort().at(-1) ?? null,
    isPullRequest: isPullRequest(thread),
    status,
    isClosedAsDone: thread.state === "closed" && status !== "wont-fix",
    remark: remark && { ...withoutPosition(remark), ...(thread.state === "open" && { isIssueOpen: true }) },
    lastWord: readLastWord(thread, prose),
    regression: summarizeRegression(releases, claims),
    releases,
    upstreamVersion: build && !build.vendor ? build.version : null,
    claims,
    sameChanges: [
      ...sameChanges,
      ...pickedPullRequest(claims, picked, sameChanges),
      ...hashes.map(({ target }) => [target]),
    ].slice(0, MOST_CLAIMS),
    backports: backports.slice(-MOST_CLAIMS),
  };
}
