import { parseIssueKey, projectOf, slugOf } from "@/lib/model/keys";
import type { Thread } from "@/lib/model/thread";
import { isKey, sameRef } from "../refs";
import type { Claim } from "../types";
import { postEvidence, readProse } from "./prose";
import { readStatements, type Statement } from "./read-statements";

/** `post` counts from the thread's end: 0 is its last word. */
export type PostClaim = Claim & { postsAfter: number };

type PostClaims = { claims: PostClaim[]; sameChanges: string[][]; reverted: string[] };

const COMMAND = /^(?:\/(?:cherry-pick|branch|pull-request)\b|Failed to cherry-pick|\| Bugzilla Link).*/gm;
const numberOf = (key: string): number => Number(/\d+$/.exec(key.slice(-20))?.[0] ?? 0);

function kindOf({ ref, meaning }: Statement): Claim["kind"] | null {
  const canBeReport = ref.type === "issue" || ref.type === "numbered";
  if (meaning === "duplicate-of" || meaning === "duplicated-by") return canBeReport ? "duplicate-of" : null;
  if ((meaning === "fixed-by" || meaning === "introduced-by") && ref.type !== "issue") return meaning;
  // A commit or review that is merely named is most often the build that was tried.
  return isKey(ref.ref) || meaning === "related" ? "related" : null;
}

function read(thread: Thread): PostClaims {
  const [prose, project] = [readProse(thread), projectOf(thread.key)];
  const ownRepo = parseIssueKey(thread.key)?.repo;
  const ownKeys = new Set([thread.key, ...thread.aliases].map(slugOf));
  // With no telling words, "#3" in issue 90,000 counts something else.
  const leastNumber = Math.max(10, numberOf(thread.key) / 100);
  const claims = new Map<string, PostClaim[]>();
  const sameChanges: string[][] = [];
  const reverted: string[] = [];
  for (const [order, { index, post, text }] of prose.entries()) {
    for (const statement of readStatements(text.replace(COMMAND, ""), project)) {
      const { ref, meaning, isBare, isNegated, glosses, quote } = statement;
      if (meaning === "reverted" && !isNegated) reverted.push(ref.ref);
      const kind = kindOf(statement);
      if (!kind || ownKeys.has(slugOf(ref.ref))) continue;
      if (isBare && !meaning && numberOf(ref.ref) < leastNumber) continue;
      const id = `${kind} ${isKey(ref.ref) ? slugOf(ref.ref) : ref.ref.slice(0, 7)}`;
      if (isNegated) {
        claims.delete(id);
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
        evidence: postEvidence(thread, post, quote),
        postsAfter: prose.length - 1 - order,
      };
      claims.set(id, [...(claims.get(id) ?? []).slice(-3), claim]);
    }
  }
  return { claims: [...claims.values()].flat(), sameChanges, reverted };
}

const known = new WeakMap<Thread, PostClaims>();

/** What the posts say, less what a later post takes back. */
export function readPostClaims(thread: Thread): PostClaims {
  const claims = known.get(thread) ?? read(thread);
  known.set(thread, claims);
  return claims;
}
