import { issueKey } from "@/lib/model/keys";
import type { PullRequest, ThreadEvent } from "@/lib/model/thread";
import { toIsoDate } from "../dates";
import type { IssueNode, LinkNode, IssueAddress, PullNode, TimelineNode } from "./graphql-nodes";

const PULL_STATES = { OPEN: "open", CLOSED: "closed", MERGED: "merged" } as const;

const keyOf = (node: LinkNode): string => issueKey(node.repository.nameWithOwner, node.number);

function toPullRequest(node: PullNode): PullRequest {
  return {
    key: keyOf(node),
    title: node.title,
    state: PULL_STATES[node.state],
    baseBranch: node.baseRefName,
    ...(node.state === "MERGED" && node.mergeCommit && { mergeCommit: node.mergeCommit.oid }),
  };
}

/** A token shows what private repositories say of a public issue. That is kept only with `allowPrivate`. */
export function eventsFromGraphql(
  issue: IssueNode,
  timeline: TimelineNode[],
  allowPrivate: boolean,
): ThreadEvent[] {
  const isShown = (place: IssueAddress): boolean => allowPrivate || !place.isPrivate;
  const closing = (issue.closedByPullRequestsReferences?.nodes ?? []).filter((pull) =>
    isShown(pull.repository),
  );
  const closingKeys = new Set(closing.map(keyOf));
  let events: ThreadEvent[] = [];

  for (const node of timeline) {
    if (node.__typename === "IssueComment") continue;
    const when = { at: toIsoDate(node.createdAt), actor: node.actor };
    switch (node.__typename) {
      case "ClosedEvent": {
        const closer = node.closer && isShown(node.closer.repository) ? node.closer : null;
        events.push({
          ...when,
          type: "closed",
          ...(closer?.__typename === "PullRequest" && { pullRequest: toPullRequest(closer) }),
          ...(closer?.__typename === "Commit" && {
            commit: { repo: closer.repository.nameWithOwner, hash: closer.oid },
          }),
        });
        break;
      }
      case "ReopenedEvent":
        events.push({ ...when, type: "reopened" });
        break;
      case "MarkedAsDuplicateEvent":
      case "UnmarkedAsDuplicateEvent": {
        // The same event stands in the timelines of both issues.
        const isOriginal = node.canonical !== null && keyOf(node.canonical) === keyOf(issue);
        const other = isOriginal ? node.duplicate : node.canonical;
        if (!other || !isShown(other.repository)) break;
        const [target, isMark] = [keyOf(other), node.__typename === "MarkedAsDuplicateEvent"];
        if (!isOriginal)
          events.push({ ...when, type: isMark ? "marked-duplicate" : "unmarked-duplicate", target });
        else if (isMark) events.push({ ...when, type: "duplicated-by", target });
        else events = events.filter((event) => event.type !== "duplicated-by" || event.target !== target);
        break;
      }
      case "CrossReferencedEvent": {
        const { source } = node;
        if (!isShown(source.repository)) break;
        if (source.__typename === "Issue") {
          events.push({ ...when, type: "issue-mention", source: keyOf(source), title: source.title });
        } else {
          const closes = closingKeys.delete(keyOf(source)) || node.willCloseTarget;
          events.push({ ...when, type: "pull-request-mention", pullRequest: toPullRequest(source), closes });
        }
        break;
      }
      case "ReferencedEvent":
        if (node.commit && isShown(node.commitRepository)) {
          const { oid: hash, message } = node.commit;
          events.push({
            ...when,
            type: "commit-mention",
            repo: node.commitRepository.nameWithOwner,
            hash,
            message,
          });
        }
    }
  }

  // A pull request that was linked by hand, and the choice in "Close as duplicate", may leave no event above.
  for (const pull of closing.filter((candidate) => closingKeys.has(keyOf(candidate)))) {
    events.push({
      at: null,
      actor: null,
      type: "pull-request-mention",
      pullRequest: toPullRequest(pull),
      closes: true,
    });
  }
  if (issue.duplicateOf && isShown(issue.duplicateOf.repository)) {
    const target = keyOf(issue.duplicateOf);
    const last = events.findLast((event) => "target" in event && event.target === target);
    const actor = events.findLast((event) => event.type === "closed")?.actor ?? null;
    if (last?.type !== "marked-duplicate") {
      events.push({ at: toIsoDate(issue.closedAt), actor, type: "marked-duplicate", target });
    }
  }
  return events;
}
