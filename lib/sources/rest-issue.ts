import { z } from "zod";
import { CrashdexError } from "@/lib/model/errors";
import { keyFromUrl } from "@/lib/model/keys";
import type { Post, Thread } from "@/lib/model/thread";
import { toIsoDate } from "./dates";
import { migrationAliases, stateReasonFields, toState } from "./github-fields";
import { newThread } from "./new-thread";

const text = z.string().nullish();

export const restCommentSchema = z.object({
  html_url: z.string(),
  user: z.object({ login: z.string() }).nullish(),
  body: text,
  created_at: text,
});

export const restIssueSchema = restCommentSchema.extend({
  title: z.string(),
  state: text,
  state_reason: text,
  labels: z.array(z.union([z.string(), z.object({ name: text })])).nullish(),
  milestone: z.object({ title: text }).nullish(),
  comments: z.number().nullish(),
  updated_at: text,
  closed_at: text,
});

export type RestComment = z.infer<typeof restCommentSchema>;
export type RestIssue = z.infer<typeof restIssueSchema>;

/** The key of the issue that this is, or that this comments on. */
export function restKey({ html_url }: RestComment): string {
  const key = keyFromUrl(html_url);
  if (!key) throw new CrashdexError("invalid-input", `Not the address of an issue: ${html_url}`);
  return key;
}

/** The origin is "json", as for a saved reply. Who asked the API itself sets "api", and adds the events. */
export function threadFromRest(issue: RestIssue, comments: RestComment[]): Thread {
  return newThread({
    key: restKey(issue),
    aliases: migrationAliases(issue.body ?? ""),
    origin: "json",
    title: issue.title,
    url: issue.html_url,
    state: toState(issue.state),
    ...stateReasonFields(issue.state_reason),
    labels:
      issue.labels?.flatMap((label) => (typeof label === "string" ? label : (label.name ?? []))) ?? null,
    milestone: issue.milestone?.title ?? null,
    updatedAt: toIsoDate(issue.updated_at),
    closedAt: toIsoDate(issue.closed_at),
    posts: [issue, ...comments].map(toPost),
  });
}

function toPost({ user, created_at, html_url, body }: RestComment): Post {
  return { author: user?.login ?? null, createdAt: toIsoDate(created_at), url: html_url, body: body ?? "" };
}
