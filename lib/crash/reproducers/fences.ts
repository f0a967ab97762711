/** A stretch of a post. `info` is what follows the opening fence, and null outside of fences. */
export type Region = { info: string | null; start: number; lines: string[] };

// ```cpp, also after a list's bullet, a tag or a sentence's colon
const OPENING =
  /^(?<before>[^`]{0,300}?)(?<fence>`{3,20}|(?<=^ {0,8})~{3,20}(?=[\w+ ]{0,20}$))(?<info>[^`]*)$/;
// ```int f() { … }``` on one line
const ONE_LINE = /^\s{0,8}```([^`]+)```\s*$/;
const LANGUAGE_TAG = /^[\w+#.-]{0,30}(?: +[\w.="-]+)?$/;

/** Splits Markdown at its fences, also those that people get slightly wrong. A fence left open runs to the end. */
export function splitAtFences(lines: string[]): Region[] {
  let region: Region = { info: null, start: 0, lines: [] };
  const regions = [region];
  let open: { fence: string; indent: number } | null = null;
  const begin = (info: string | null, start: number, ...first: string[]): void => {
    region = { info, start, lines: first };
    regions.push(region);
  };

  for (const [index, line] of lines.entries()) {
    if (open) {
      const isClosing =
        line.trimStart().startsWith(open.fence) ||
        (open.fence[0] === "`" && line.trimEnd().endsWith(open.fence));
      const text = isClosing ? line.slice(0, line.indexOf(open.fence)) : line;
      if (!isClosing || text.trim())
        region.lines.push(text.slice(Math.min(open.indent, text.length - text.trimStart().length)));
      if (isClosing) {
        open = null;
        begin(null, index + 1);
      }
      continue;
    }
    const inline = ONE_LINE.exec(line)?.[1];
    const { before = "", fence, info = "" } = (/```|~~~/.test(line) && OPENING.exec(line)?.groups) || {};
    if (inline) {
      begin("", index, inline);
      begin(null, index + 1);
    } else if (fence) {
      if (before.trim()) region.lines.push(before);
      open = { fence, indent: before.trim() ? 0 : before.length };
      if (LANGUAGE_TAG.test(info.trim())) begin(info.trim(), index + 1);
      else begin("", index, info);
    } else region.lines.push(line);
  }
  return regions;
}
