import type { Thread } from "@/lib/sources/thread";
import { ownPosts } from "./posts";
import { readCrashes } from "./read-crashes";
import { withoutMentions } from "./repeats";
import type { PostedCrash } from "./types";

/** Each crash that a thread shows, once, in the order of its posts. */
export function readThreadCrashes(thread: Thread): PostedCrash[] {
  const crashes = ownPosts(thread).flatMap(({ index, post, text }) =>
    [text, ...(post.attachments ?? []).map((attachment) => attachment.text)]
      .flatMap(readCrashes)
      .map((crash) => ({ ...crash, post: index })),
  );
  return withoutMentions(crashes);
}
