"use client";

import { useState, type ReactNode } from "react";
import { sendRequest } from "@/components/auth/send-request";
import { decodeSpans, MARKS } from "@/lib/highlight/token-spans";
import { count } from "@/lib/model/count";
import { LIMITS } from "@/lib/model/limits";
import { CopyButton } from "./copy-button";

/** What `max-h-102` holds. */
const FOLDED_LINES = 20;
const LONGEST_UNFOLDED = 30;

/** From `highlight`: those of the first lines, and where to get them all. */
export type Highlighting = { start: string; wholeUrl: string };

type Props = {
  text: string;
  highlighting?: Highlighting;
  isNumbered?: boolean;
  isWrapped?: boolean;
};

function isPastLimits(lines: string[]): boolean {
  return (
    lines.length > LIMITS.highlightedLines || lines.some((line) => line.length > LIMITS.highlightedLineLength)
  );
}

/** A long block starts folded. All of its text is in the page, and the rest is coloured when it opens. */
export function CodeBlock({ text, highlighting, isNumbered = false, isWrapped = false }: Props): ReactNode {
  const [isExpanded, setExpanded] = useState(false);
  const [wholeSpans, setWholeSpans] = useState<string | null>(null);
  const lines = text.trimEnd().split("\n");
  const isLong = lines.length > LONGEST_UNFOLDED;
  const isFolded = isLong && !isExpanded;
  const shown = isFolded ? lines.slice(0, FOLDED_LINES) : lines;
  const tokens = decodeSpans(text.trimEnd(), (isExpanded ? wholeSpans : null) ?? highlighting?.start ?? "");

  async function toggle(): Promise<void> {
    setExpanded(!isExpanded);
    if (!highlighting || wholeSpans !== null) return;
    const outcome = await sendRequest<{ spans: string }>("GET", highlighting.wholeUrl);
    if (outcome.ok) setWholeSpans(outcome.reply.spans);
  }

  return (
    <div className="code-block">
      <div className={isFolded ? "flex max-h-102 overflow-hidden" : "flex"}>
        {isNumbered && (
          <pre aria-hidden className="shrink-0 py-2 pl-4 text-right text-muted select-none">
            {shown.map((_, index) => index + 1).join("\n")}
          </pre>
        )}
        <pre tabIndex={0} className={isWrapped ? "code-text whitespace-pre-wrap wrap-anywhere" : "code-text"}>
          {tokens.map((token, index) =>
            token.mark === MARKS.plain ? (
              token.text
            ) : (
              <span key={index} className={`t-${token.mark}`}>
                {token.text}
              </span>
            ),
          )}
        </pre>
      </div>
      <div className="code-copy absolute top-1.5 right-1.5">
        <CopyButton text={text} what="code" />
      </div>
      {highlighting && isPastLimits(lines) && (
        <p className="border-t px-4 py-1 font-sans text-xs text-muted">
          Highlighting covers the first {count(LIMITS.highlightedLines, "line")}, and lines up to{" "}
          {count(LIMITS.highlightedLineLength, "character")}.
        </p>
      )}
      {isLong && (
        <button
          type="button"
          aria-expanded={isExpanded}
          onClick={() => void toggle()}
          className="block w-full border-t px-4 py-1 text-left font-sans text-xs text-accent -outline-offset-2 hover:underline"
        >
          {isExpanded ? "Show less" : `Show all ${count(lines.length, "line")}`}
        </button>
      )}
    </div>
  );
}
