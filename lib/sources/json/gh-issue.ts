import { z } from "zod";
import { ASK_FOR_REPO, CrashdexError } from "@/lib/model/errors";
import { issueKey, keyFromUrl } from "@/lib/model/keys";
import type { Post, Thread, ThreadEvent } from "@/lib/model/thread";
import { toIsoDate } from "../dates";
import { migrationAliases, stateReasonFields, toState } from "../github-fields";
import { newThread } from "../new-thread";
import { withLacks } from "./lacking-fields";

/** `gh issue list` gives no more of one issue. */
const GH_COMMENTS = 100;

const text = z.string().nullish();

const postSchema = z.object({
  author: z.object({ login: text }).nullish(),
  body: text,
  createdAt: text,
  url: text,
});

/** `gh` prints only the fields that were asked for, so any may be absent. */
export const ghIssueSchema = postSchema.extend({
  number: z.int().positive().nullish(),
  title: text,
  state: z
    .string()
    .trim()
    .toLowerCase()
    .pipe(z.enum(["open", "closed", "merged", ""]))
    .nullish(),
  stateReason: text,
  labels: z.array(z.object({ name: z.string() })).nullish(),
  milestone: z.object({ title: text }).nullish(),
  updatedAt: text,
  closedAt: text,
  comments: z.array(postSchema).nullish(),
  closedByPullRequestsReferences: z.array(z.object({ url: z.string() })).nullish(),
});

type GhIssue = z.infer<typeof ghIssueSchema>;

export function threadFromGh(issue: GhIssue, repo: string | undefined): Thread {
  const key = keyOf(issue, repo);
  if (issue.title === undefined && issue.body === undefined) {
    throw new CrashdexError("invalid-input", "The issue has no title and no body: ask `gh` for both.");
  }
  const thread = newThread({
    key,
    aliases: migrationAliases(issue.body ?? ""),
    origin: "json",
    title: issue.title ?? null,
    url: issue.url ?? null,
    state: toState(issue.state),
    ...stateReasonFields(issue.stateReason),
    labels: issue.labels?.map((label) => label.name) ?? null,
    milestone: issue.milestone?.title ?? null,
    updatedAt: toIsoDate(issue.updatedAt),
    closedAt: toIsoDate(issue.closedAt),
    posts: [issue, ...(issue.comments ?? [])].map(toPost),
    ...(!issue.comments && { lacksComments: true }),
    ...(issue.comments?.length === GH_COMMENTS && { mayHaveMoreComments: true }),
    events: (issue.closedByPullRequestsReferences ?? []).flatMap(({ url }) => closingMention(url)),
  });
  const { title, url, body, author, state, stateReason, labels, milestone, createdAt, closedAt } = issue;
  return withLacks(thread, {
    ...{ title, url, body, author, state, stateReason, labels, milestone, createdAt, closedAt },
    events: issue.closedByPullRequestsReferences,
  });
}

function keyOf({ url, number }: GhIssue, repo: string | undefined): string {
  const key = keyFromUrl(url ?? "") ?? (repo && number ? issueKey(repo, number) : null);
  if (key) return key;
  throw new CrashdexError(
    "invalid-input",
    number
      ? `Issue ${number} does not name its repository: \`gh --json\` was given no url field. ${ASK_FOR_REPO}`
      : "Not a GitHub issue: it has no issue url and no number.",
  );
}

function toPost({ author, body, createdAt, url }: z.infer<typeof postSchema>): Post {
  // `gh` writes an app as "app/NAME", and a deleted account as "app/".
  const login = author?.login?.replace(/^app\//, "") ?? "";
  return { author: login || null, createdAt: toIsoDate(createdAt), url: url ?? null, body: body ?? "" };
}

function closingMention(url: string): ThreadEvent[] {
  const key = keyFromUrl(url);
  if (!key) return [];
  const pullRequest = { key, title: null, state: null };
  return [{ type: "pull-request-mention", at: null, actor: null, pullRequest, closes: true }];
}
