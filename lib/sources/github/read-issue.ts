import { z } from "zod";
import { issueKey, parseIssueKey, slugOf } from "@/lib/model/keys";
import type { Thread } from "@/lib/model/thread";
import type { SourceItem } from "../items";
import { restKey } from "../rest-issue";
import type { Github } from "./client";
import { hasStatus } from "./errors";
import { issueNodeSchema } from "./graphql-nodes";
import { threadFromGraphql } from "./graphql-thread";
import { ISSUE_QUERY } from "./queries";
import { askGraphql, parseReply } from "./replies";
import { openRepository, repositoryVariables } from "./repository";
import { apiIssueSchema, threadFromTimeline } from "./rest-thread";

const issueReplySchema = z.object({ repository: z.object({ issue: issueNodeSchema }) });

/** REST is asked first, because only it tells a transferred issue from a deleted one. */
export async function readIssue(github: Github, repo: string, number: number): Promise<SourceItem> {
  const key = issueKey(repo, number);
  let data: unknown;
  try {
    ({ data } = await github.get(`/repos/${repo}/issues/${number}`));
  } catch (error) {
    if (isDeletion(error)) return { type: "gone", key };
    throw error;
  }
  const issue = parseReply(apiIssueSchema, data);
  const home = parseIssueKey(restKey(issue))?.repo ?? repo;
  if (!github.hasToken) return withAlias(await threadFromTimeline(github, home, issue), key);

  await openRepository(github, home);
  if (issue.pull_request) return withAlias(await threadFromTimeline(github, home, issue), key);
  const variables = { ...repositoryVariables(home), number: issue.number };
  const { repository } = await askGraphql(github, ISSUE_QUERY, variables, issueReplySchema);
  return withAlias(await threadFromGraphql(github, repository.issue), key);
}

/** A repository that has turned its issues off answers 410 as well, and those are not deleted. */
function isDeletion(error: unknown): boolean {
  return hasStatus(error, 410) && !/\bdisabled\b/i.test(error.message);
}

/** `askedFor` differs from the thread's key after a transfer or a rename. */
export function withAlias(thread: Thread, askedFor: string): SourceItem {
  const aliases = slugOf(askedFor) === slugOf(thread.key) ? thread.aliases : [...thread.aliases, askedFor];
  return { type: "thread", thread: { ...thread, aliases } };
}
