import { Fragment, type ReactNode } from "react";
import { CodeBlock } from "@/components/ui/code-block";
import type { HighlightingByText } from "./mark-reproducers";
import { renderProse } from "./render-prose";
import { splitFences } from "./split-fences";

/** A longer mail holds a log, and starts folded. */
const LONGEST_PLAIN = 3_000;

export type BodyOptions = {
  isMarkdown: boolean;
  /** Of the reproducers. Other blocks are mostly logs, and stay plain. */
  highlighting: HighlightingByText;
  deadline: number;
};

export function renderBody(body: string, { isMarkdown, highlighting, deadline }: BodyOptions): ReactNode {
  if (!body.trim()) return <p className="text-muted italic">No text.</p>;
  if (!isMarkdown) {
    if (body.length > LONGEST_PLAIN) return <CodeBlock text={body} isWrapped />;
    return <pre className="text-code whitespace-pre-wrap">{body}</pre>;
  }
  return splitFences(body).map(({ kind, text }, index) => (
    <Fragment key={index}>
      {kind === "code" ? (
        <CodeBlock text={text} highlighting={highlighting.get(text.trimEnd())} />
      ) : (
        (renderProse(text, deadline) ?? <CodeBlock text={text} isWrapped />)
      )}
    </Fragment>
  ));
}
