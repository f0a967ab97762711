import { z } from "zod";
import type { Thread } from "@/lib/model/thread";
import { threadFromRest } from "../rest-issue";
import type { Github } from "./client";
import { hasStatus } from "./errors";
import { issueNodeSchema, nextCursor, nodesOf } from "./graphql-nodes";
import { labelsOf, threadFromGraphql } from "./graphql-thread";
import { COUNT_QUERY, ISSUES_QUERY } from "./queries";
import { askGraphql, parseReply, restPages } from "./replies";
import { repositoryVariables } from "./repository";
import { apiIssueSchema, threadFromTimeline } from "./rest-thread";

export const ISSUES_PER_REQUEST = 50;

/** A place in a listing: GitHub's cursor or next link, and the issues of that page that are already read. */
export const positionSchema = z.object({
  page: z.string().nullable(),
  read: z.array(z.number()).default([]),
});
export type Position = z.infer<typeof positionSchema>;

type Listing = {
  repo: string;
  label: string | null;
  since: string | null;
  isWanted: (labels: string[]) => boolean;
};

/** Some threads, and where to go on from once they are stored. `next` is null after the last. */
type Batch = { threads: Thread[]; next: Position | null };

/**
 * Issues by their last change, the newest first. One that is edited meanwhile jumps to the front, so it can
 * push no other out of sight, and the next listing has it.
 */
export async function* listIssues(
  github: Github,
  listing: Listing,
  from: Position | null,
): AsyncIterable<Batch> {
  const list = github.hasToken ? listByGraphql : listByRest;
  try {
    yield* list(github, listing, from);
  } catch (error) {
    // GitHub no longer takes the place where an earlier sync stopped.
    if (!from?.page || !hasStatus(error, 422)) throw error;
    yield* list(github, listing, null);
  }
}

const pageSchema = z.object({
  repository: z.object({ issues: z.object({ pageInfo: nextCursor, nodes: nodesOf(issueNodeSchema) }) }),
});

async function* listByGraphql(github: Github, listing: Listing, from: Position | null): AsyncIterable<Batch> {
  const { repo, label, since, isWanted } = listing;
  const filters = { ...repositoryVariables(repo), labels: label === null ? null : [label], since };
  let after = from?.page ?? null;
  for (let first = ISSUES_PER_REQUEST; ;) {
    let page;
    try {
      page = (await askGraphql(github, ISSUES_QUERY, { ...filters, first, after }, pageSchema)).repository
        .issues;
    } catch (error) {
      // A page of long threads takes GitHub over its own time limit.
      if (first === 1 || !hasStatus(error, 500, 502, 504)) throw error;
      first = Math.ceil(first / 4);
      continue;
    }
    const threads: Thread[] = [];
    for (const issue of page.nodes)
      if (isWanted(labelsOf(issue))) threads.push(await threadFromGraphql(github, issue));
    after = page.pageInfo;
    yield { threads, next: after === null ? null : { page: after, read: [] } };
    if (after === null) return;
    first = Math.min(ISSUES_PER_REQUEST, first * 2);
  }
}

/** Each issue costs one of 60 requests an hour, so each is a batch of its own. */
async function* listByRest(github: Github, listing: Listing, from: Position | null): AsyncIterable<Batch> {
  const { repo, label, since, isWanted } = listing;
  const query = {
    state: "all",
    sort: "updated",
    per_page: 100,
    labels: label ?? undefined,
    since: since ?? undefined,
  };
  let position = from ?? { page: null, read: [] };
  const pages = position.page
    ? restPages(github, position.page)
    : restPages(github, `/repos/${repo}/issues`, query);
  for await (const { items, next } of pages) {
    for (const issue of parseReply(z.array(apiIssueSchema), items)) {
      const bare: Thread = { ...threadFromRest(issue, []), origin: "api" };
      if (issue.pull_request || position.read.includes(issue.number) || !isWanted(bare.labels ?? []))
        continue;
      const isUntouched = issue.comments === 0 && issue.state === "open";
      const thread = isUntouched
        ? bare
        : await threadFromTimeline(github, repo, issue).catch(unlessJustRemoved);
      position = { ...position, read: [...position.read, issue.number] };
      yield { threads: thread ? [thread] : [], next: position };
    }
    position = { page: next, read: [] };
    yield { threads: [], next: next === null ? null : position };
  }
}

function unlessJustRemoved(error: unknown): null {
  if (hasStatus(error, 404, 410)) return null;
  throw error;
}

const countSchema = z.object({ repository: z.object({ issues: z.object({ totalCount: z.number() }) }) });

/** How many issues have one of the labels and changed since then. REST cannot say. */
export async function countIssues(
  github: Github,
  repo: string,
  since: string | null,
): Promise<number | null> {
  if (!github.hasToken) return null;
  const variables = { ...repositoryVariables(repo), labels: github.options.labels ?? null, since };
  return (await askGraphql(github, COUNT_QUERY, variables, countSchema)).repository.issues.totalCount;
}
