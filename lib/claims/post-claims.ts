import type { Evidence } from "@/lib/contract/links";
import { findRefs, isKey, readMessage, sameRef } from "@/lib/history";
import { parseIssueKey, projectOf, slugOf } from "@/lib/model/keys";
import type { Thread } from "@/lib/model/thread";
import { RETRACTION } from "./cues";
import { postEvidence, type Prose, sentencesOf } from "./prose";
import { readStatements, type Statement } from "./read-statements";
import type { Claim } from "./types";

/** `postsAfter` is 0 for the thread's last post. */
export type PostClaim = Claim & { postsAfter: number };

/** `ref` is null for "the fix", which is whichever was named before. */
export type SaidRevert = { ref: string | null; isFirm: boolean; evidence: Evidence; postsAfter: number };

export type PostClaims = { claims: PostClaim[]; sameChanges: string[][]; reverts: SaidRevert[] };

const COMMAND = /^(?:\/(?:cherry-pick|branch|pull-request)\b|Failed to cherry-pick|\| Bugzilla Link).*/gm;
const QUOTED_LINE = /^ {0,3}>.{0,1000}/gm;
const numberOf = (key: string): number => Number(/\d+$/.exec(key.slice(-20))?.[0] ?? 0);

const idOf = (kind: Claim["kind"], ref: string): string =>
  `${kind} ${isKey(ref) ? slugOf(ref) : ref.slice(0, 7)}`;

function kindOf({ ref, meaning }: Statement): Claim["kind"] | null {
  const canBeReport = ref.type === "issue" || ref.type === "numbered";
  if (meaning === "duplicate-of" || meaning === "duplicated-by") return canBeReport ? "duplicate-of" : null;
  if ((meaning === "fixed-by" || meaning === "introduced-by") && ref.type !== "issue") return meaning;
  // A commit or review that is merely named is most often the build that was tried.
  return isKey(ref.ref) || meaning === "related" ? "related" : null;
}

/** The references in the words that a post quotes only to take them back. */
function retractedRefs({ post, text }: Prose, project: string | null): string[] {
  if (!RETRACTION.test(sentencesOf(text)[0] ?? "")) return [];
  const quoted = post.body.match(QUOTED_LINE)?.join("\n") ?? "";
  return findRefs(quoted, project).map(({ ref }) => ref);
}

/** What the posts say, less what a later post takes back. */
export function readPostClaims(thread: Thread, prose: Prose[]): PostClaims {
  const project = projectOf(thread.key);
  const ownRepo = parseIssueKey(thread.key)?.repo;
  const ownKeys = new Set([thread.key, ...thread.aliases].map(slugOf));
  // With no cue beside it, "#3" in issue 90,000 is not an issue's number.
  const leastNumber = Math.max(10, numberOf(thread.key) / 100);
  const claims = new Map<string, PostClaim[]>();
  const sameChanges: string[][] = [];
  const reverts: SaidRevert[] = [];
  for (const [order, own] of prose.entries()) {
    const { index, post, text } = own;
    for (const ref of retractedRefs(own, project)) {
      for (const id of [idOf("fixed-by", ref), idOf("duplicate-of", ref)]) {
        if (claims.get(id)?.every(({ evidence }) => evidence.author === post.author)) claims.delete(id);
      }
    }
    for (const statement of readStatements(text.replace(COMMAND, ""), project)) {
      const { ref, meaning, isBare, isNegated, glosses, quote } = statement;
      const said = { evidence: postEvidence(thread, post, quote), postsAfter: prose.length - 1 - order };
      if (meaning === "reverted" && !isNegated)
        reverts.push({ ref: ref.ref, isFirm: statement.certainty === "firm", ...said });
      const kind = kindOf(statement);
      if (!kind || ownKeys.has(slugOf(ref.ref))) continue;
      if (isBare && !meaning && numberOf(ref.ref) < leastNumber) continue;
      const id = idOf(kind, ref.ref);
      if (isNegated) {
        claims.delete(id);
        // Telling two bugs apart also answers a guess that they are one.
        const guess = idOf("duplicate-of", ref.ref);
        const isOnlyGuessed = claims.get(guess)?.every(({ certainty }) => certainty !== "firm");
        if (kind === "related" && isOnlyGuessed) claims.delete(guess);
        continue;
      }
      const isOtherSpelling = glosses && (isKey(glosses) !== isKey(ref.ref) || ref.type === "review");
      if (isOtherSpelling && kind !== "related" && !sameRef(glosses, ref.ref))
        sameChanges.push([glosses, ref.ref]);
      // A report that opens with a fix is, as a rule, recalling an earlier bug.
      const isRecalled = index === 0 && kind === "fixed-by" && !quote.startsWith("| Fixed by");
      const claim: PostClaim = {
        kind,
        target: ownRepo && ref.ref.startsWith(`${project}#`) ? ref.ref.replace(/^[^#]*/, ownRepo) : ref.ref,
        ...(ref.repo && { repo: ref.repo }),
        ...(meaning === "duplicated-by" && { isInbound: true }),
        certainty: isRecalled ? "hedged" : statement.certainty,
        ...said,
      };
      claims.set(id, [...(claims.get(id) ?? []).slice(-3), claim]);
    }
  }
  return { claims: [...claims.values()].flat(), sameChanges, reverts };
}

export const isPullRequest = (thread: Thread): boolean => /\/pull\/\d+$/.test(thread.url ?? "");

/** Reads a pull request's description as a commit message. Its fixes are guesses, as it may not be merged. */
export function readPullRequestClaims(thread: Thread, prose: Prose[], project: string | null): Claim[] {
  const [description] = isPullRequest(thread) ? prose : [];
  if (!description || !project) return [];
  const { post, text } = description;
  const { subject, picks, reverts, closes, isMarkedBackport } = readMessage(
    `${thread.title ?? ""}\n\n${text}`,
    project,
  );
  const stated = (kind: Claim["kind"], targets: string[]): Claim[] =>
    targets.map((target) => ({
      kind,
      target,
      certainty: "firm",
      evidence: postEvidence(thread, post, subject),
    }));
  const closing = (isMarkedBackport ? [] : closes).map(({ key, line }): Claim => ({
    kind: "fixed-by",
    target: key,
    certainty: "hedged",
    isInbound: true,
    evidence: postEvidence(thread, post, line),
  }));
  return [...stated("backport-of", picks), ...stated("reverts", reverts), ...closing];
}
