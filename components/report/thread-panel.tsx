import type { ReactNode } from "react";
import { CodeBlock } from "@/components/ui/code-block";
import { DateText } from "@/components/ui/date-text";
import { ExternalLink } from "@/components/ui/external-link";
import { Panel } from "@/components/ui/panel";
import { ownPosts } from "@/lib/crash";
import { count } from "@/lib/model/count";
import type { Post, Thread } from "@/lib/model/thread";
import { renderBody, type BodyOptions } from "./post-body";

/** What one view may spend on Markdown that is not cached yet. The rest shows as plain text this once. */
const MARKDOWN_BUDGET_MS = 1_500;

function Byline({ post, index }: { post: Post; index: number }): ReactNode {
  return (
    <p className="dotted mb-2 text-xs text-muted">
      <span className="text-sm font-semibold text-ink wrap-anywhere">
        {post.author ?? (index === 0 ? "Reporter" : "Commenter")}
      </span>
      {post.createdAt && <DateText date={post.createdAt} />}
      {post.url && (
        <span>
          <ExternalLink href={post.url}>original</ExternalLink>
        </span>
      )}
    </p>
  );
}

function renderPosts(thread: Thread, highlighting: BodyOptions["highlighting"]): ReactNode {
  const own = new Set(ownPosts(thread).map(({ index }) => index));
  const isMarkdown = thread.origin === "api" || thread.origin === "json";
  const options = { isMarkdown, highlighting, deadline: performance.now() + MARKDOWN_BUDGET_MS };
  return thread.posts.map((post, index) =>
    own.has(index) ? (
      <article key={index} id={`post-${index}`} className="px-4 py-3 target:bg-accent-soft/50">
        <Byline post={post} index={index} />
        <div className="markdown">
          {renderBody(post.body, options)}
          {post.attachments?.map(({ name, text }, place) => (
            <details key={place}>
              <summary className="disclosure">Attachment: {name}</summary>
              <CodeBlock text={text} highlighting={highlighting.get(text.trimEnd())} />
            </details>
          ))}
        </div>
      </article>
    ) : (
      <details key={index} id={`post-${index}`}>
        <summary className="disclosure px-4 py-2 text-xs text-muted -outline-offset-2 hover:bg-sunken">
          {post.author ?? "A bot"} repeated the report for a team
        </summary>
        <CodeBlock text={post.body} isWrapped />
      </details>
    ),
  );
}

export function ThreadPanel({
  thread,
  highlighting,
}: {
  thread: Thread;
  highlighting: BodyOptions["highlighting"];
}): ReactNode {
  return (
    <Panel id="thread" title="Thread" note={count(thread.posts.length, "post")} flush>
      <div className="divide-y">{renderPosts(thread, highlighting)}</div>
    </Panel>
  );
}
