import type { Thread } from "@/lib/model/thread";
import { ownPosts } from "./posts";
import { readCrashes } from "./read-crashes";
import { withoutCopies } from "./repeats";
import type { Crash, PostedCrash } from "./types";

/** Some reporters give the cause only in the title. Where the body has it too, the body's is the whole one. */
function readOpeningPost(text: string, title: string | null): Crash[] {
  const crashes = readCrashes(text);
  if (!title || crashes.some(({ kind }) => kind !== "signal")) return crashes;
  // "Internal compiler error: lambda in a template" is a title, and no line of a log.
  const causes = readCrashes(title).filter(({ kind, tool }) => kind !== "internal-error" || tool !== null);
  return causes.length > 0 ? readCrashes([text, "```", title].join("\n")) : crashes;
}

/** Each crash that a thread shows, once, in the order of its posts. */
export function readThreadCrashes(thread: Thread): PostedCrash[] {
  const crashes = ownPosts(thread).flatMap(({ index, post, text }) => {
    const written = index === 0 ? readOpeningPost(text, thread.title) : readCrashes(text);
    const attached = (post.attachments ?? []).flatMap((attachment) => readCrashes(attachment.text));
    return [...written, ...attached].map((crash) => ({ ...crash, post: index }));
  });
  return withoutCopies(crashes);
}
