import type { Thread } from "@/lib/model/thread";

/** A thread of which the source says no more than `known`. */
export function newThread(known: Pick<Thread, "key" | "origin" | "posts"> & Partial<Thread>): Thread {
  return {
    aliases: [],
    title: null,
    url: null,
    state: null,
    stateReason: null,
    labels: null,
    milestone: null,
    createdAt: known.posts[0]?.createdAt ?? null,
    // Not the last comment's date: a copy from which that comment was deleted would count as older.
    updatedAt: null,
    closedAt: null,
    events: [],
    ...known,
  };
}
