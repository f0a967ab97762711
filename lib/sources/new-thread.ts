import type { Thread } from "./thread";

/** A thread of which the source says no more than `known`. */
export function newThread(known: Pick<Thread, "key" | "origin" | "posts"> & Partial<Thread>): Thread {
  const dates = [known.closedAt, ...known.posts.map(({ createdAt }) => createdAt)];
  return {
    aliases: [],
    title: null,
    url: null,
    state: null,
    stateReason: null,
    labels: null,
    milestone: null,
    createdAt: known.posts[0]?.createdAt ?? null,
    closedAt: null,
    events: [],
    ...known,
    updatedAt: known.updatedAt ?? dates.filter(Boolean).sort().at(-1) ?? null,
  };
}
