import type { ReactNode } from "react";
import { CodeBlock } from "@/components/ui/code-block";
import { DateText } from "@/components/ui/date-text";
import { ExternalLink } from "@/components/ui/external-link";
import { Link } from "@/components/ui/link";
import { Panel } from "@/components/ui/panel";
import { postHref } from "@/lib/contract/paths";
import { ownPosts } from "@/lib/crash";
import { count } from "@/lib/model/count";
import type { Post, Thread } from "@/lib/model/thread";
import { renderBody, type BodyOptions } from "./post-body";

/** What one view may spend on Markdown that is not cached yet. The rest shows as plain text this once. */
const MARKDOWN_BUDGET_MS = 1_500;

const COMMENTS_A_PAGE = 20;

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

/** The opening post, and the comments from `first` on that fit a page. */
function renderPosts(thread: Thread, first: number, highlighting: BodyOptions["highlighting"]): ReactNode {
  const posts = [...thread.posts.slice(0, 1), ...thread.posts.slice(first, first + COMMENTS_A_PAGE)];
  const own = new Set(ownPosts({ ...thread, posts }).map(({ post }) => post));
  const isMarkdown = thread.origin === "api" || thread.origin === "json";
  const options = { isMarkdown, highlighting, deadline: performance.now() + MARKDOWN_BUDGET_MS };
  return posts
    .map((post, position) => ({ post, index: position && first + position - 1 }))
    .map(({ post, index }) =>
      own.has(post) ? (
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

function CommentPager({ first, comments }: { first: number; comments: number }): ReactNode {
  const last = Math.min(first + COMMENTS_A_PAGE - 1, comments);
  const steps = [
    { name: "First", post: 1, isOffered: first > 1 + COMMENTS_A_PAGE },
    { name: "Earlier", post: first - COMMENTS_A_PAGE, isOffered: first > 1 },
    { name: "Later", post: last + 1, isOffered: last < comments },
    { name: "Latest", post: comments, isOffered: last + COMMENTS_A_PAGE < comments },
  ];
  return (
    <nav aria-label="Comments" className="flex flex-wrap items-center gap-x-4 gap-y-1 px-4 py-2 text-sm">
      <span className="mr-auto text-muted">
        Comments {first.toLocaleString("en-US")} to {last.toLocaleString("en-US")} of{" "}
        {comments.toLocaleString("en-US")}
      </span>
      {steps
        .filter(({ isOffered }) => isOffered)
        .map(({ name, post }) => (
          <Link key={name} href={postHref(post)} className="link">
            {name}
          </Link>
        ))}
    </nav>
  );
}

type Props = {
  thread: Thread;
  /** The post whose page is shown. */
  post: number;
  highlighting: BodyOptions["highlighting"];
};

export function ThreadPanel({ thread, post, highlighting }: Props): ReactNode {
  const comments = thread.posts.length - 1;
  const before = Math.max(Math.min(post || 1, comments), 1) - 1;
  const first = Math.floor(before / COMMENTS_A_PAGE) * COMMENTS_A_PAGE + 1;
  return (
    <Panel id="thread" title="Thread" note={count(thread.posts.length, "post")} flush>
      <div className="divide-y">
        {renderPosts(thread, first, highlighting)}
        {comments > COMMENTS_A_PAGE && <CommentPager first={first} comments={comments} />}
      </div>
    </Panel>
  );
}
