import { lacks, type Thread, THREAD_FIELDS, type ThreadField } from "@/lib/model/thread";
import { type Copy, type IncomingCopy, toCopy } from "./copy";
import { dateOf } from "./newer-copy";

/** With no dates to go by, the later import is the newer. */
function givesField(next: Thread, held: Thread, field: ThreadField): boolean {
  if (lacks(next, field) !== lacks(held, field)) return lacks(held, field);
  const [nextDate, heldDate] = [dateOf(next, field), dateOf(held, field)];
  return !nextDate || !heldDate || Date.parse(nextDate) >= Date.parse(heldDate);
}

/** Each field from the newer of two copies of one origin, or from the one that has it. */
export function combineThreads(held: Thread, next: Thread): Thread {
  const from = (field: ThreadField): Thread => (givesField(next, held, field) ? next : held);
  const [newer, older] = from("comments") === next ? [next, held] : [held, next];
  // Comments past the end of a copy that was cut short were not deleted.
  const later = newer.mayHaveMoreComments ? older.posts.slice(newer.posts.length) : [];
  if (later.length === 0 && THREAD_FIELDS.every((field) => from(field) === newer)) return newer;

  const updatedAt = [held.updatedAt, next.updatedAt].filter(Boolean).sort().at(-1) ?? null;
  const olderFields = THREAD_FIELDS.map(
    (field) => [field, dateOf(next.updatedAt ? from(field) : held, field)] as const,
  ).filter(([field, date]) => date !== updatedAt && !lacks(from(field), field));
  const lacking = held.lacks?.filter((field) => lacks(next, field));
  const opening = {
    ...from("body").posts[0],
    author: from("author").posts[0]?.author ?? null,
    createdAt: from("createdAt").posts[0]?.createdAt ?? null,
    url: from("url").posts[0]?.url ?? null,
    body: from("body").posts[0]?.body ?? "",
  };
  return {
    ...held,
    aliases: [...new Set([...held.aliases, ...next.aliases])],
    title: from("title").title,
    url: from("url").url,
    state: from("state").state,
    stateReason: from("stateReason").stateReason,
    isReopened: from("stateReason").isReopened,
    labels: from("labels").labels,
    milestone: from("milestone").milestone,
    createdAt: from("createdAt").createdAt,
    updatedAt,
    closedAt: from("closedAt").closedAt,
    posts: [opening, ...newer.posts.slice(1), ...later],
    events: from("events").events,
    mayBePrivate: held.mayBePrivate ?? next.mayBePrivate,
    isPublic: held.isPublic && next.isPublic,
    lacksComments: newer.lacksComments,
    mayHaveMoreComments: later.length > 0 ? undefined : newer.mayHaveMoreComments,
    lacks: lacking?.length ? lacking : undefined,
    fieldDates: olderFields.length > 0 ? Object.fromEntries(olderFields) : undefined,
  };
}

/** The copy to store when `next` arrives where `held` is filed. It has `held`'s digest if nothing changes. */
function combineCopies(held: Pick<Copy, "content" | "digest">, next: IncomingCopy): IncomingCopy {
  if (held.digest === next.digest) return next;
  // From the stored text, which is exact where `next.thread` is mended.
  const [heldThread, nextThread] = [JSON.parse(held.content) as Thread, JSON.parse(next.content) as Thread];
  const combined = combineThreads(heldThread, nextThread);
  return combined === nextThread ? next : toCopy(combined);
}

/** Folds arriving copies into the held ones, by report, origin and part, and returns those that differ afterwards. */
export function copiesToWrite<Filed extends IncomingCopy & { slug: string }>(
  incoming: Filed[],
  held: (Omit<Copy, "changedAt"> & { slug: string })[],
): Filed[] {
  const idOf = ({ slug, origin, part }: (typeof held)[number]): string => `${slug}\n${origin}\n${part}`;
  const heldAt = new Map(held.map((copy) => [idOf(copy), copy]));
  const latest = new Map<string, Filed>();
  for (const copy of incoming) {
    const before = latest.get(idOf(copy)) ?? heldAt.get(idOf(copy));
    latest.set(idOf(copy), before ? { ...copy, ...combineCopies(before, copy) } : copy);
  }
  return [...latest.values()].filter((copy) => copy.digest !== heldAt.get(idOf(copy))?.digest);
}
