import type { LongLine } from "../formats/format";

/** No mail program or terminal wraps outside these widths. */
const NARROWEST = 60;
const WIDEST = 250;
const MAIL_WIDTH = 80;
const MOST_PIECES = 100;
const TAB_WIDTH = 8;

/** A line, and the kind of long line that it starts, if any. */
type Row = { text: string; kind: LongLine | undefined };

function indentOf(text: string): number {
  return text.length - text.trimStart().length;
}

/** Some programs count a tab as one column, and a terminal as up to eight. */
function fills(text: string, width: number): boolean {
  const tab = text.indexOf("\t");
  return text.length === width || (tab >= 0 && text.length + TAB_WIDTH - 1 - (tab % TAB_WIDTH) === width);
}

function firstWord(text: string): string {
  return /\S*/.exec(text.trimStart())?.[0] ?? "";
}

function isComplete(text: string, kind: LongLine | undefined): boolean {
  return kind?.end?.test(text.slice(-300).trimEnd()) ?? false;
}

/** A terminal cuts at one column, in mid-word, so most long lines that go on have exactly that length. */
function isCutAt(rows: Row[], width: number): boolean {
  const continued = rows.filter(
    ({ text }, index) => text.length > width / 2 && rows[index + 1] && !rows[index + 1]?.kind,
  );
  const full = continued.filter(({ text }) => fills(text, width)).length;
  return full >= (width === MAIL_WIDTH ? 1 : 3) && full * 3 >= continued.length * 2;
}

function joinCut(rows: Row[], width: number): Row[] {
  const joined: Row[] = [];
  rows.forEach((row, index) => {
    const last = joined.at(-1);
    const isCut = fills(rows[index - 1]?.text ?? "", width);
    if (last && isCut && !row.kind) last.text += row.text;
    else joined.push({ ...row });
  });
  return joined;
}

/** Whether the next line's first word would not have fitted on this one. */
function overflows(line: string, next: string, width: number): boolean {
  return line.trimEnd().length + 1 + firstWord(next).length >= width - 1;
}

/** Wrapping drops a space, except inside a word longer than a line or after a hyphen. */
function glue(line: string, next: string, width: number): string {
  const lastWord = line.length - line.lastIndexOf(" ") - 1;
  const isInWord = line.length === width && lastWord > 0 && lastWord + firstWord(next).length > width;
  return isInWord || /\w-$/.test(line.slice(-2)) ? "" : " ";
}

/** The line that starts at `start`, rejoined, and how many rows it took. One that never ends stays as it is. */
function rejoin(rows: Row[], start: number, width: number): { text: string; count: number } {
  const first = rows[start] ?? { text: "", kind: undefined };
  const { kind } = first;
  let text = first.text.trimEnd();
  let count = 1;
  while (count < MOST_PIECES && !isComplete(text, kind)) {
    const above = rows[start + count - 1]?.text ?? "";
    const next = rows[start + count];
    if (!next || next.kind) break;
    const isIndented = indentOf(next.text) > indentOf(first.text) + 1;
    if (!kind?.breaksAnywhere && (isIndented || !overflows(above, next.text, width))) break;
    text += glue(above, next.text, width) + next.text.trim();
    count++;
  }
  return kind?.end && !isComplete(text, kind) ? { text: first.text, count: 1 } : { text, count };
}

function joinWrapped(rows: Row[], width: number): string[] {
  // A line with no fixed ending is rejoined only where another line proves that the text was wrapped.
  const isWrapped =
    width <= WIDEST &&
    rows.some(({ kind }, index) => kind?.end && !kind.breaksAnywhere && rejoin(rows, index, width).count > 1);
  const lines: string[] = [];
  for (let index = 0; index < rows.length;) {
    const { text = "", kind } = rows[index] ?? {};
    const looksWrapped = kind && width <= MAIL_WIDTH && /^[^A-Z\d]/.test(rows[index + 1]?.text.trim() ?? "");
    const mayGoOn = kind?.end ?? (text.length <= width && (isWrapped || looksWrapped));
    const joined = mayGoOn
      ? rejoin(rows, index, isWrapped || kind?.end ? width : MAIL_WIDTH)
      : { text, count: 1 };
    lines.push(joined.text);
    index += joined.count;
  }
  return lines;
}

function unwrapParagraph(lines: string[], kindOf: (line: string) => LongLine | undefined): string[] {
  const indent = lines.reduce((least, line) => Math.min(least, indentOf(line)), Infinity);
  const rows = lines.map((line) => ({ text: line.slice(indent), kind: kindOf(line.trim()) }));
  const longest = rows.reduce((most, { text, kind }) => (kind ? Math.max(most, text.length) : most), 0);
  if (longest === 0) return lines;
  if (longest >= NARROWEST && longest <= WIDEST && isCutAt(rows, longest)) {
    const joined = joinCut(rows, longest).map(({ text }) => ({ text, kind: kindOf(text.trim()) }));
    return joinWrapped(joined, longest);
  }
  return joinWrapped(rows, Math.max(longest, NARROWEST));
}

/** Rejoins the lines that a terminal cut or a mail program wrapped. */
export function unwrap(lines: string[], longLines: LongLine[]): string[] {
  const kindOf = (line: string): LongLine | undefined => longLines.find(({ start }) => start.test(line));
  const result: string[][] = [];
  let start = 0;
  for (let index = 0; index <= lines.length; index++) {
    const line = lines[index]?.trim() ?? "";
    if (line !== "" && !line.startsWith("```")) continue;
    const paragraph = lines.slice(start, index);
    result.push(
      paragraph.length > 1 ? unwrapParagraph(paragraph, kindOf) : paragraph,
      lines.slice(index, index + 1),
    );
    start = index + 1;
  }
  return result.flat();
}
