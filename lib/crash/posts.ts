import { COMMENT_MARK } from "@/lib/contract/comment";
import type { Post, Thread } from "@/lib/model/thread";
import { removeDamage } from "./text/remove-damage";

export type OwnPost = { index: number; post: Post; text: string };

// llvmbot tells each team about a report by repeating it under the team's name.
const BOT_COPY = /^\s*@llvm\/(?:issue|pr)-subscribers-\S+\s*(?:$|Author: |<details>)/;
const FENCE = /^ {0,3}(?:```|~~~)(?!.*```)/;
const QUOTE = /^ {0,3}>/;
// Below this a mail program repeats the message that is answered, with no quote marks.
const ORIGINAL_MESSAGE = /^-{3,10} ?Original Message ?-{3,10}$/m;

/** Blanks the quoted lines. In a code block, `>` is a prompt or a tool's own output. */
function withoutQuotes(text: string): string {
  let isInCode = false;
  return text
    .slice(0, ORIGINAL_MESSAGE.exec(text)?.index)
    .split("\n")
    .map((line) => {
      if (FENCE.test(line)) isInCode = !isInCode;
      return !isInCode && QUOTE.test(line) ? "" : line;
    })
    .join("\n");
}

function ownPost(post: Post, index: number): OwnPost[] {
  const text = removeDamage(post.body);
  if (index === 0) return [{ index, post, text }];
  // Crashdex must not take its own comment for evidence.
  return BOT_COPY.test(text) || post.body.startsWith(COMMENT_MARK)
    ? []
    : [{ index, post, text: withoutQuotes(text) }];
}

/**
 * What each author wrote themselves. The opening post keeps its quotes: it answers nobody, and
 * people and robots mark logs with `>`.
 */
export function ownPosts(thread: Thread): OwnPost[] {
  return thread.posts.flatMap(ownPost);
}
