import type { AskedLookup } from "@/lib/contract/asked";
import type { LookupJson, MatchRequest } from "@/lib/contract/match";
import type { Database } from "@/lib/db/client";
import { importItems } from "@/lib/ingest/import-items";
import { profileOf } from "@/lib/match";
import { isCrashdexError } from "@/lib/model/errors";
import { slugOf } from "@/lib/model/keys";
import { lacks } from "@/lib/model/thread";
import { lookUp } from "@/lib/queries/look-up";
import type { Signed } from "@/lib/signature";
import type { SourceOptions } from "@/lib/sources/definition";
import { connectGithub, type Github } from "@/lib/sources/github/client";
import { listedThread, type ReadIssue, readWithTimeline, toItems } from "@/lib/sources/github/read-issue";
import { openRepository } from "@/lib/sources/github/repository";
import type { ApiIssue } from "@/lib/sources/github/rest-thread";
import { searchIssues } from "@/lib/sources/github/search-issues";
import { restKey } from "@/lib/sources/rest-issue";
import { loadThreads } from "@/lib/store/load-threads";

/** With no token, each costs one of 60 requests an hour. */
const TIMELINES_A_LOG = 4;
const TIMEOUT_MS = 15_000;

type Question = {
  repo: string;
  /** The settings of the repository's source, if there is one. No issue comes in that its sync would leave out. */
  options?: SourceOptions;
  request: MatchRequest;
  /** The identities of crashes that were asked about already. This log's are added. */
  askedBefore?: Set<string>;
};

function isWanted(issue: ApiIssue, { labels, since }: SourceOptions): boolean {
  const own = listedThread(issue).labels?.map((label) => label.toLowerCase());
  const isLabelled = labels?.some((label) => own?.includes(label.toLowerCase())) ?? true;
  return isLabelled && !(since && issue.updated_at && Date.parse(issue.updated_at) < Date.parse(since));
}

/** The best matches that the search found, whose comments and events are missing or out of date. */
async function needTimelines(
  db: Database,
  { crashes }: LookupJson,
  found: Map<string, ApiIssue>,
): Promise<ApiIssue[]> {
  const ranked = crashes
    .flatMap(({ matches }) => matches.map(({ report }, rank) => ({ slug: slugOf(report), rank })))
    .sort((a, b) => a.rank - b.rank);
  const best = [...new Set(ranked.map(({ slug }) => slug))].slice(0, TIMELINES_A_LOG);
  const threads = await loadThreads(db, best);
  return best.flatMap((slug) => {
    const thread = threads.get(slug);
    const isWhole = thread && !lacks(thread, "events") && thread.fieldDates?.events === undefined;
    return isWhole ? [] : (found.get(slug) ?? []);
  });
}

async function store(db: Database, github: Github, issues: ReadIssue[]): Promise<void> {
  await importItems(
    db,
    issues.flatMap((issue) => toItems(github, issue)),
  );
}

/** GitHub's own faults become the message. Any other is a fault here, and is thrown. */
async function problemIn(work: () => Promise<void>): Promise<string | null> {
  try {
    await work();
    return null;
  } catch (error) {
    if (!isCrashdexError(error)) throw error;
    return error.message;
  }
}

/** Imports what GitHub's search finds for a log's crashes, and then looks the log up as always. */
export async function askGithub(db: Database, question: Question): Promise<AskedLookup> {
  const { repo, options = {}, request, askedBefore = new Set() } = question;
  const crashes = (await lookUp(db, { ...request, limit: 1, detail: true })).crashes
    .filter(({ identity }) => !askedBefore.has(identity) && askedBefore.add(identity))
    .map(({ detail }) => profileOf(detail as Signed, null));
  const github = connectGithub({ ...options, isImpatient: true, timeoutMs: TIMEOUT_MS });
  const searches = new Map<string, number | null>();
  const found = new Map<string, ApiIssue>();
  const searchProblem = await problemIn(async () => {
    // Only a token can see a private repository.
    if (github.hasToken && crashes.length > 0) await openRepository(github, repo);
    for await (const { words, total, issues } of searchIssues(github, repo, crashes, (sent) =>
      searches.set(sent, null),
    )) {
      searches.set(words, total);
      for (const issue of issues) if (isWanted(issue, options)) found.set(slugOf(restKey(issue)), issue);
    }
  });
  if (found.size > 0)
    await store(
      db,
      github,
      [...found.values()].map((issue) => ({ thread: listedThread(issue) })),
    );

  const lookup = await lookUp(db, request);
  const wanted = await needTimelines(db, lookup, found);
  const read: ReadIssue[] = [];
  const timelineProblem = await problemIn(async () => {
    for (const issue of wanted) read.push(await readWithTimeline(github, issue));
  });
  if (read.length > 0) await store(db, github, read);

  const whole = read.flatMap(({ thread }) => (lacks(thread, "events") ? [] : thread.key));
  const unread = wanted.map(restKey).filter((key) => !whole.includes(key));
  const problems = [
    searchProblem && `${searchProblem} This answer is from the reports that are already here.`,
    unread.length > 0 &&
      `The comments and events of ${unread.join(", ")} could not be read, so a fix may be missing. ${timelineProblem ?? ""}`,
  ];
  const asked = {
    repo,
    searches: [...searches].map(([words, total]) => ({ words, found: total })),
    problem: problems.filter(Boolean).join(" ").trim() || null,
  };
  return { ...(read.length > 0 ? await lookUp(db, request) : lookup), asked };
}
