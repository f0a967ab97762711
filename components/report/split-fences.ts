type Segment = { kind: "prose" | "code"; text: string };

// ```llvm, but not ```one line```
const OPENING = /^( {0,3})(`{3,}(?=[^`]*$)|~{3,})/;
const CLOSING = /^ {0,3}(`{3,}|~{3,})\s*$/;

/**
 * Lifts out the fenced blocks that stand at the margin. They are most of a report's text, and the Markdown
 * parser is slow. An indented block may belong to a list, so it stays in the prose.
 */
export function splitFences(markdown: string): Segment[] {
  const segments: Segment[] = [];
  let lines: string[] = [];
  let open: { fence: string; isLifted: boolean } | null = null;
  const finish = (kind: Segment["kind"]): void => {
    const text = lines.join("\n");
    if (text.trim()) segments.push({ kind, text });
    lines = [];
  };

  for (const line of markdown.split(/\r?\n/)) {
    if (open) {
      const isClosing: boolean = CLOSING.exec(line)?.[1]?.startsWith(open.fence) ?? false;
      if (isClosing && open.isLifted) finish("code");
      else lines.push(line);
      if (isClosing) open = null;
      continue;
    }
    const [, indent, fence] = OPENING.exec(line) ?? [];
    if (fence) open = { fence, isLifted: indent === "" };
    if (open?.isLifted) finish("prose");
    else lines.push(line);
  }
  finish(open?.isLifted ? "code" : "prose");
  return segments;
}
