import { groupBy } from "@/lib/model/group-by";
import { slugOf } from "@/lib/model/keys";
import {
  lacks,
  ORIGINS,
  type Post,
  type Thread,
  type ThreadEvent,
  type ThreadField,
} from "@/lib/model/thread";
import { isOnEarlierDay, newestFirst } from "./newer-copy";

function firstKnown<Field extends keyof Thread>(copies: Thread[], field: Field): Thread[Field] | null {
  return copies.find((copy) => copy[field] !== null)?.[field] ?? null;
}

function mailOrder(part: Thread): string {
  return `${part.part?.isReply ? 1 : 0} ${part.posts[0]?.createdAt ?? "undated"} ${part.part?.id ?? ""}`;
}

/** The mails of one thread as one copy: the first names it, and the last to say so gives its state. */
function joinParts(parts: Thread[]): Thread | undefined {
  const inOrder = parts.toSorted((a, b) => (mailOrder(a) < mailOrder(b) ? -1 : 1));
  const latestFirst = inOrder.toReversed();
  const [opening] = inOrder;
  if (!opening || inOrder.length === 1) return opening;
  const latestWithState = latestFirst.find((part) => part.state !== null) ?? opening;
  return {
    ...opening,
    // A tracker's mails carry the bug's title as it then was. A person's reply only repeats the first subject.
    title: firstKnown([...latestFirst.filter(({ key }) => key.startsWith("bugzilla:")), ...inOrder], "title"),
    url: firstKnown(inOrder, "url"),
    state: latestWithState.state,
    stateReason: latestWithState.stateReason,
    closedAt: latestWithState.state === "closed" ? firstKnown(latestFirst, "closedAt") : null,
    labels: firstKnown(latestFirst, "labels"),
    milestone: firstKnown(latestFirst, "milestone"),
    updatedAt: firstKnown(latestFirst, "updatedAt"),
    posts: inOrder.flatMap((part) => part.posts),
    events: inOrder.flatMap((part) => part.events),
  };
}

// What a browser does not show of Markdown: a fence's language, a link's address, and tags for layout.
const UNRENDERED =
  /^[ \t]*(?:```|~~~).*|(?<=\])\([^\s()]*\)|<\/?(?:details|summary|pre|code|p|b|br)\s*\/?>/gm;

const wordsOf = ({ body }: Post): string => body.replace(UNRENDERED, "").replace(/[^\p{L}\p{N}]/gu, "");

/** The newest copy's posts. One whose words are unchanged keeps its more exact form, with its fences and date. */
function newestPosts(byExactness: Thread[], field: "body" | "comments"): Post[] {
  const postsOf = ({ posts }: Thread): Post[] => (field === "body" ? posts.slice(0, 1) : posts.slice(1));
  const candidates = byExactness.filter((copy) => copy.posts.length > 0 && !lacks(copy, field));
  const [newest = field === "body" ? byExactness[0] : undefined, older] = newestFirst(candidates, field);
  if (!newest) return [];
  const posts = postsOf(newest);
  // Comments past the end of a copy that was cut short were not deleted.
  if (newest.mayHaveMoreComments && older) posts.push(...postsOf(older).slice(posts.length));
  const moreExact = candidates.slice(0, Math.max(0, candidates.indexOf(newest))).flatMap(postsOf);
  if (moreExact.length === 0) return posts;
  // Only a page loses the Markdown. In any other copy, a changed link or symbol is an edit.
  const textOf = newest.origin === "page" ? wordsOf : ({ body }: Post): string => body;
  const forms = groupBy(moreExact, textOf);
  return posts.map((post) => forms.get(textOf(post))?.shift() ?? post);
}

/** Replies on a list are in no copy from the tracker. Bugzilla's mails are: they only repeat its comments. */
function listReplies(copies: Thread[], shown: Post[]): Post[] {
  const replies = copies.filter(({ key, part }) => part?.isReply && key.startsWith("mail:"));
  return joinParts(replies)?.posts.filter((post) => !shown.includes(post)) ?? [];
}

/** Pages shorten hashes, so seven digits name a commit. */
function subjectOf(event: ThreadEvent): string {
  if (event.type === "closed" || event.type === "reopened") return event.type;
  if (event.type === "commit-mention") return event.hash.slice(0, 7);
  if (event.type === "pull-request-mention") return slugOf(event.pullRequest.key);
  return `${event.type} ${slugOf(event.type === "issue-mention" ? event.source : event.target)}`;
}

/** Nobody edits an event out, so the most exact ones stay, and a newer copy adds what has happened since. */
function mergeEvents(byExactness: Thread[]): ThreadEvent[] {
  const candidates = byExactness.filter(({ events }) => events.length > 0);
  const [[exact], [newest]] = [candidates, newestFirst(candidates, "events")];
  if (!exact || !newest || exact === newest) return exact?.events ?? [];
  const known = new Set(exact.events.map(subjectOf));
  const isLater = (event: ThreadEvent): boolean =>
    isOnEarlierDay(exact.updatedAt, event.at) || !known.has(subjectOf(event));
  return [...exact.events, ...newest.events.filter(isLater)];
}

/** GitHub's JSON says that there is no milestone. A page or a mail with none may only not show it. */
function tellsMilestone(copy: Thread): boolean {
  return copy.milestone !== null || (["api", "json"].includes(copy.origin) && !lacks(copy, "milestone"));
}

/** One thread from every copy of a report. Each field comes from the newest copy that has it. */
export function mergeCopies(slug: string, copies: Thread[]): Thread | null {
  const byExactness = ORIGINS.flatMap(
    (origin) => joinParts(copies.filter((copy) => copy.origin === origin)) ?? [],
  );
  const [mostExact] = byExactness;
  if (!mostExact) return null;
  const key = byExactness.find((copy) => slugOf(copy.key) === slug)?.key ?? slug;
  if (copies.length === 1 && key === mostExact.key) return mostExact;

  const newest = <Field extends ThreadField & keyof Thread>(
    field: Field,
    among = byExactness,
  ): Thread[Field] | null => firstKnown(newestFirst(among, field), field);
  const state = newest("state");
  const agreeing = byExactness.filter((copy) => (copy.state ?? state) === state);
  const posts = [...newestPosts(byExactness, "body"), ...newestPosts(byExactness, "comments")];
  return {
    ...mostExact,
    key,
    aliases: [...new Set(copies.flatMap((copy) => copy.aliases))].sort(),
    title: newest("title"),
    url: firstKnown(byExactness, "url"),
    state,
    stateReason: newest("stateReason", agreeing),
    closedAt: newest("closedAt", agreeing),
    labels: newest("labels"),
    milestone: newestFirst(byExactness.filter(tellsMilestone), "milestone")[0]?.milestone ?? null,
    createdAt: firstKnown(byExactness, "createdAt"),
    updatedAt: firstKnown(newestFirst(byExactness, "body"), "updatedAt"),
    posts: [...posts, ...(mostExact.origin === "mail" ? [] : listReplies(copies, posts))],
    events: mergeEvents(byExactness),
    mayBePrivate: copies.some((copy) => copy.mayBePrivate) || undefined,
    isPublic: copies.every((copy) => copy.isPublic) || undefined,
  };
}
