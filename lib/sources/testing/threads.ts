import type { Post, Thread } from "@/lib/model/thread";

export function post(body: string, fields: Partial<Post> = {}): Post {
  return { author: "reporter", createdAt: null, url: null, body, ...fields };
}

/** A thread with nothing known but what is given. `body` and `comments` are short for `posts`. */
export function thread({
  body = "",
  comments = [],
  ...fields
}: Partial<Thread> & { body?: string; comments?: string[] } = {}): Thread {
  return {
    key: "example/compiler#1",
    aliases: [],
    origin: "json",
    title: "A report",
    url: null,
    state: null,
    stateReason: null,
    labels: null,
    milestone: null,
    createdAt: null,
    updatedAt: null,
    closedAt: null,
    posts: [post(body), ...comments.map((text) => post(text, { author: "triager" }))],
    events: [],
    ...fields,
  };
}
