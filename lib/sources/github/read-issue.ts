import { z } from "zod";
import { messageOf } from "@/lib/model/errors";
import { issueKey, parseIssueKey, slugOf } from "@/lib/model/keys";
import type { Thread } from "@/lib/model/thread";
import type { SourceItem } from "../items";
import { threadWithoutTimeline } from "../json/pair-rest";
import { restKey } from "../rest-issue";
import type { Github } from "./types";
import { failsToBuild, hasStatus } from "./errors";
import { issueNodeSchema } from "./graphql-nodes";
import { threadFromGraphql } from "./graphql-thread";
import { ISSUE_QUERY } from "./queries";
import { askGraphql, parseReply } from "./replies";
import { openRepository, repositoryVariables } from "./repository";
import { type ApiIssue, apiIssueSchema, threadFromTimeline } from "./rest-thread";

/** An issue, with what is missing from it if GitHub could not give it whole. */
export type ReadIssue = { thread: Thread; problem?: string };

const issueReplySchema = z.object({ repository: z.object({ issue: issueNodeSchema }) });

const repoOf = (issue: ApiIssue): string => parseIssueKey(restKey(issue))?.repo ?? "";

export async function getIssue(github: Github, repo: string, number: number): Promise<ApiIssue> {
  return parseReply(apiIssueSchema, (await github.get(`/repos/${repo}/issues/${number}`)).data);
}

/** What a listing or a search tells of an issue. The comments and events of an earlier copy are kept. */
export function listedThread(issue: ApiIssue): Thread {
  return { ...threadWithoutTimeline(issue), origin: "api" };
}

export async function readByRest(github: Github, issue: ApiIssue): Promise<ReadIssue> {
  try {
    return { thread: await threadFromTimeline(github, repoOf(issue), issue) };
  } catch (error) {
    if (!failsToBuild(error)) throw error;
    const problem = `Its comments and events could not be read. ${messageOf(error)}`;
    return { thread: listedThread(issue), problem };
  }
}

export async function fallBackToRest(github: Github, issue: ApiIssue): Promise<ReadIssue> {
  const problem = "GraphQL could not give it, so it was read by REST, which tells no duplicate marks.";
  return { problem, ...(await readByRest(github, issue)) };
}

/** An issue with its comments and events, by GraphQL where that is possible. */
export async function readWithTimeline(github: Github, issue: ApiIssue): Promise<ReadIssue> {
  if (!github.hasToken || issue.pull_request) return readByRest(github, issue);
  try {
    const variables = { ...repositoryVariables(repoOf(issue)), number: issue.number };
    const reply = await askGraphql(github, ISSUE_QUERY, variables, issueReplySchema, { hasFallback: true });
    return { thread: await threadFromGraphql(github, reply.repository.issue) };
  } catch (error) {
    if (!failsToBuild(error)) throw error;
    return fallBackToRest(github, issue);
  }
}

/** REST is asked first, because only it tells a transferred issue from a deleted one. */
export async function readIssue(github: Github, repo: string, number: number): Promise<SourceItem[]> {
  const key = issueKey(repo, number);
  let issue: ApiIssue;
  try {
    issue = await getIssue(github, repo, number);
  } catch (error) {
    if (isDeletion(error)) return [{ type: "gone", key }];
    throw error;
  }
  if (github.hasToken) await openRepository(github, repoOf(issue));
  return toItems(github, await readWithTimeline(github, issue), key);
}

/** A repository that has turned its issues off answers 410 as well, and those are not deleted. */
function isDeletion(error: unknown): boolean {
  return hasStatus(error, 410) && !/\bdisabled\b/i.test(error.message);
}

/** `askedFor` differs from the thread's key after a transfer or a rename. */
export function toItems(
  { readsOnlyPublic }: Github,
  { thread, problem }: ReadIssue,
  askedFor = thread.key,
): SourceItem[] {
  const aliases = slugOf(askedFor) === slugOf(thread.key) ? thread.aliases : [...thread.aliases, askedFor];
  const read: SourceItem = {
    type: "thread",
    thread: {
      ...thread,
      aliases,
      ...(readsOnlyPublic ? { isPublic: true } : { mayBePrivate: true }),
    },
  };
  const reason = `${problem} To try again: crashdex import ${thread.key}`;
  return problem ? [read, { type: "failure", name: thread.key, reason }] : [read];
}
