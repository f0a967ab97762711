import type { LongLine } from "../formats/format";
import { mayStartLongLine } from "../formats/table";
import { joinCutLines } from "./join-cut-lines";
import { joinFoldedLines } from "./join-folded-lines";
import { joinWrappedLines } from "./join-wrapped-lines";
import { type Row, widthOf } from "./row";

function unwrapParagraph(lines: string[], toRow: (text: string) => Row): string[] {
  if (lines.length < 2) return lines;
  const indent = lines.reduce(
    (least, line) => Math.min(least, line.length - line.trimStart().length),
    Infinity,
  );
  const rows = lines.map((line) => toRow(line.slice(indent)));
  if (!rows.some(({ kind }) => kind)) return lines;
  const width = widthOf(rows);
  const joined = joinCutLines(rows, width) ?? joinFoldedLines(rows);
  return joinWrappedLines(joined?.map(toRow) ?? rows, width);
}

/** Rejoins the lines that a terminal cut or a mail program wrapped. Each paragraph may have its own width. */
export function unwrap(lines: string[], longLines: LongLine[]): string[] {
  // Long lines come in runs, where the quick test would only add to the time.
  let kind: LongLine | undefined;
  const toRow = (text: string): Row => {
    const line = text.trim();
    kind = kind || mayStartLongLine(line) ? longLines.find(({ start }) => start.test(line)) : undefined;
    return { text, kind };
  };
  const result: string[] = [];
  let start = 0;
  for (let index = 0; index <= lines.length; index++) {
    const line = lines[index]?.trim() ?? "";
    if (line !== "" && !line.startsWith("```")) continue;
    for (const joined of unwrapParagraph(lines.slice(start, index), toRow)) result.push(joined.trim());
    if (index < lines.length) result.push(line);
    start = index + 1;
  }
  return result;
}
