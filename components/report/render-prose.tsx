import { createContext, Script } from "node:vm";
import { LRUCache } from "lru-cache";
import type { ReactNode } from "react";
import Markdown, { type Components, type ExtraProps } from "react-markdown";
import remarkBreaks from "remark-breaks";
import remarkGfm from "remark-gfm";
import { CodeBlock } from "@/components/ui/code-block";
import { ExternalLink } from "@/components/ui/external-link";
import { keepAsText } from "./keep-as-text";

/** Longer prose is a log that nobody fenced, and reads better as it was written. */
const LONGEST_PROSE = 10_000;
const TIMEOUT_MS = 1_000;

function Heading({ children }: { children?: ReactNode }): ReactNode {
  return <p className="font-semibold">{children}</p>;
}

function FencedCode({ node }: ExtraProps): ReactNode {
  const code = node?.children[0];
  const text = code?.type === "element" ? code.children[0] : null;
  return <CodeBlock text={text?.type === "text" ? text.value : ""} />;
}

const COMPONENTS: Components = {
  ...Object.fromEntries(["h1", "h2", "h3", "h4", "h5", "h6"].map((heading) => [heading, Heading])),
  a: ({ href, children }) => <ExternalLink href={href}>{children}</ExternalLink>,
  input: ({ checked }) => (checked ? "☑" : "☐"),
  pre: FencedCode,
  table: ({ children }) => (
    <div tabIndex={0} className="overflow-x-auto">
      <table>{children}</table>
    </div>
  ),
  // Without their alignment, which would be an inline style.
  td: ({ children }) => <td>{children}</td>,
  th: ({ children }) => <th>{children}</th>,
};

const cache = new LRUCache<string, { node: ReactNode }>({
  maxSize: 2_000_000,
  sizeCalculation: (_, text) => text.length + 100,
});

// The parser takes quadratic time on some text, and only a script's timeout can stop code that never yields.
const timed = { script: new Script("run()"), context: createContext() };

function parse(text: string): ReactNode {
  timed.context.run = (): ReactNode =>
    Markdown({
      children: text,
      components: COMPONENTS,
      remarkPlugins: [remarkGfm, keepAsText, remarkBreaks],
    });
  try {
    return timed.script.runInContext(timed.context, { timeout: TIMEOUT_MS }) as ReactNode;
  } catch {
    return null;
  }
}

/** Null for text that is too long, too slow or too deeply nested, or that is not cached by `deadline`. */
export function renderProse(text: string, deadline: number): ReactNode {
  if (text.length > LONGEST_PROSE) return null;
  if (!cache.has(text) && performance.now() < deadline) cache.set(text, { node: parse(text) });
  return cache.get(text)?.node ?? null;
}
