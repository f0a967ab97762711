import type { Thread } from "@/lib/model/thread";
import type { Claim } from "../types";
import { readMessage } from "./commit-message";
import { postEvidence, readProse } from "./prose";

export const isPullRequest = (thread: Thread): boolean => /\/pull\/\d+$/.test(thread.url ?? "");

/** A pull request's description is a commit message in waiting. Its thread does not say whether it was merged. */
export function readPullRequestClaims(thread: Thread, project: string | null): Claim[] {
  const [description] = isPullRequest(thread) ? readProse(thread) : [];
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
