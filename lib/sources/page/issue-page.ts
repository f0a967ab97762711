import { ASK_FOR_REPO, CrashdexError } from "@/lib/model/errors";
import { issueKey } from "@/lib/model/keys";
import type { Thread, ThreadEvent } from "@/lib/model/thread";
import { readWholeText } from "../bytes/read-whole";
import type { Format } from "../format";
import { migrationAliases, toStateReason } from "../github-fields";
import { newThread } from "../new-thread";
import { keyOf, mergedPullRequest, readEvents } from "./events";
import { readLabels, readMilestone } from "./fields";
import { findRepo, type Heading, readHeading } from "./heading";
import { dayIn, type Page, type Section, splitPage } from "./split-page";

// ann opened this issue May 26, 2023 · 2 comments · Fixed by #462 or #463
const FIXED_BY = /· (May be fixed|Fixed) by (.*)/;
const REFS = /(?:[\w-]{1,39}\/[\w.-]{1,100})?#\d+/g;
const REASON = /(?:Closed|closed this) as (?:a )?(completed|not planned|duplicate)/;
// GitHub shortens a reference within a family of forks to "owner#66" or "owner@1a2b3c4".
const SHORT_REF = /(?<![\w/.-])([\w-]{1,39})(?=#\d+\b|@[\da-f]{7,40}\b)/g;

export const issuePage: Format = {
  description: "a GitHub issue page copied as text",
  matches(head) {
    const page = splitPage(head);
    return page.sections.length > 0 && readHeading(page) !== null;
  },
  async *read({ bytes, repo }) {
    yield { type: "thread", thread: readIssuePage(await readWholeText(bytes), repo) };
  },
};

function readIssuePage(text: string, givenRepo: string | undefined): Thread {
  const page = splitPage(text);
  const heading = readHeading(page);
  if (!heading) throw new CrashdexError("invalid-input", "The page has no title with an issue number.");
  const repo = findRepo(page, heading) ?? givenRepo;
  if (!repo) {
    const message = `The page of issue #${heading.number} does not name its repository. ${ASK_FOR_REPO}`;
    throw new CrashdexError("invalid-input", message);
  }

  const url = `https://github.com/${repo}/issues/${heading.number}`;
  const sections = expandShortRefs(page.sections, repo);
  const posts = sections
    .filter(({ kind }) => kind === "post")
    .map(({ actor, at, text: body }, index) => ({
      author: actor,
      createdAt: at,
      url: index === 0 ? url : null,
      body,
    }));
  const isClosed = heading.status.startsWith("Closed");
  const events = withHeaderEvents(readEvents(sections, repo), page, heading, repo);
  const closing = sections.findLast(({ kind, head }) => kind === "event" && head.includes("closed this"));

  return newThread({
    key: issueKey(repo, heading.number),
    aliases: migrationAliases(posts[0]?.body ?? ""),
    origin: "page",
    title: heading.title,
    url,
    state: isClosed ? "closed" : "open",
    stateReason: isClosed ? toStateReason(REASON.exec(`${heading.status} ${closing?.head}`)?.[1]) : null,
    labels: readLabels(page),
    milestone: readMilestone(page),
    createdAt: posts[0]?.createdAt ?? dayIn(page.header),
    closedAt: isClosed ? (events.findLast(({ type }) => type === "closed")?.at ?? null) : null,
    posts,
    events,
  });
}

/** Only for owners that the page shows to have such a repository, since "PR#12" looks the same. */
function expandShortRefs(sections: Section[], repo: string): Section[] {
  const [owner, name] = repo.split("/");
  const forks = sections.map(({ head, text }) =>
    /commits? to ([\w-]+)\/|^\/pull-request ([\w-]+)#/m.exec(head + text.slice(0, 100)),
  );
  const owners = new Set([owner, ...forks.map((fork) => fork?.[1] ?? fork?.[2])]);
  const expand = (text: string): string =>
    text.replace(SHORT_REF, (word) => (owners.has(word) ? `${word}/${name}` : word));
  return sections.map((section) => ({ ...section, head: expand(section.head), text: expand(section.text) }));
}

/** The header sums up the timeline, and copies that lose the timeline's entries keep it. */
function withHeaderEvents(
  events: ThreadEvent[],
  { header }: Page,
  { status }: Heading,
  repo: string,
): ThreadEvent[] {
  const stamp = { at: null, actor: null };
  const [, wording, refs = ""] = FIXED_BY.exec(header) ?? [];
  const fixes = (refs.match(REFS) ?? []).map((ref): ThreadEvent => {
    const pullRequest = { ...mergedPullRequest(ref, repo), ...(wording !== "Fixed" && { state: null }) };
    return wording === "Fixed" && !events.some(({ type }) => type === "closed")
      ? { ...stamp, type: "closed", pullRequest }
      : { ...stamp, type: "pull-request-mention", pullRequest, closes: true };
  });
  const [original] = (/as duplicate/.test(status) && status.match(REFS)) || [];
  const isMarked = events.some(({ type }) => type === "marked-duplicate");
  const marks: ThreadEvent[] =
    original && !isMarked ? [{ ...stamp, type: "marked-duplicate", target: keyOf(original, repo) }] : [];
  return [...events, ...fixes, ...marks];
}
