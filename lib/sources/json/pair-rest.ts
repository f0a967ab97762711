import { slugOf } from "@/lib/model/keys";
import type { Thread } from "@/lib/model/thread";
import type { SourceItem } from "../items";
import { type RestComment, type RestIssue, threadFromRest } from "../rest-issue";
import { withLacks } from "./lacking-fields";

/** GitHub's REST API gives an issue and its comments apart, so they are saved apart. */
export type RestPiece = { type: "rest"; name: string; key: string } & (
  { issue: RestIssue } | { comment: RestComment }
);

type Pair = { name: string; key: string; issue?: RestIssue; comments: Map<string, RestComment> };

/** Passes other items through, and ends with a thread for each issue, whatever order its pieces came in. */
export async function* pairRest(items: AsyncIterable<SourceItem | RestPiece>): AsyncIterable<SourceItem> {
  const pairs = new Map<string, Pair>();
  for await (const item of items) {
    if (item.type !== "rest") {
      yield item;
      continue;
    }
    const pair: Pair = pairs.get(slugOf(item.key)) ?? { name: item.name, key: item.key, comments: new Map() };
    pairs.set(slugOf(item.key), pair);
    if ("comment" in item) pair.comments.set(item.comment.html_url, item.comment);
    else if ((item.issue.updated_at ?? "") >= (pair.issue?.updated_at ?? "")) pair.issue = item.issue;
  }
  for (const pair of pairs.values()) yield toItem(pair);
}

function toItem({ name, key, issue, comments }: Pair): SourceItem {
  if (!issue) {
    const reason = `These are comments on ${key}. Import them together with the file that holds the issue.`;
    return { type: "failure", name, reason };
  }
  const inOrder = [...comments.values()].sort((a, b) =>
    (a.created_at ?? "").localeCompare(b.created_at ?? ""),
  );
  return { type: "thread", thread: threadWithoutTimeline(issue, inOrder) };
}

/** An issue as REST lists it: with no events, and with comments only if they were fetched too. */
export function threadWithoutTimeline(issue: RestIssue, comments: RestComment[] = []): Thread {
  const { title, body, state, labels, milestone } = issue;
  const thread = withLacks(threadFromRest(issue, comments), {
    ...{ title, body, state, labels, milestone, url: issue.html_url, author: issue.user },
    ...{ stateReason: issue.state_reason, createdAt: issue.created_at, closedAt: issue.closed_at },
    events: undefined,
  });
  if (issue.comments !== 0 && comments.length === 0) return { ...thread, lacksComments: true };
  // REST gives 30 comments a page, and often only the first page is saved.
  return comments.length < (issue.comments ?? 0) ? { ...thread, mayHaveMoreComments: true } : thread;
}
