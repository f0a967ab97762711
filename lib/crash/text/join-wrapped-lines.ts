import type { LongLine } from "../formats/format";
import { firstWordLength, NARROWEST, type Row, USUAL_WIDTH, WIDEST } from "./row";

const MOST_PIECES = 400;
const NARROWEST_MAIL = 70;
const WIDEST_MAIL = 100;

type Wrapping = { width: number; breaksWords: boolean };

function indentOf(text: string): number {
  return text.length - text.trimStart().length;
}

function endsLine(text: string, kind: LongLine): boolean {
  return kind.end?.test(text.slice(-300).trimEnd()) ?? false;
}

/** Wrapping drops a space, except inside a word longer than a line or after a hyphen. */
function glue(line: string, next: string, { width, breaksWords }: Wrapping): string {
  if (line.endsWith(" ")) return " ";
  const lastWord = line.length - line.lastIndexOf(" ") - 1;
  const isInLongWord = breaksWords && line.length === width && lastWord + firstWordLength(next) > width;
  const isCutByTerminal =
    width > WIDEST_MAIL && line.length > WIDEST_MAIL && /^\w\w$/.test(line.slice(-1) + next.charAt(0));
  return isInLongWord || isCutByTerminal || /[a-z]-/i.test(line.slice(-2)) ? "" : " ";
}

/** Some mail programs leave a line of 78 columns whole, and wrap a longer one at 70. */
function fullLength({ width }: Wrapping): number {
  return (width < USUAL_WIDTH ? Math.min(width, NARROWEST_MAIL) : width) - 1;
}

/** The line that starts at `start`, rejoined, and how many rows it took. One that never ends stays as it is. */
function rejoin(rows: Row[], start: number, wrapping: Wrapping): { text: string; count: number } {
  const { text: first = "", kind = { start: /^/ } } = rows[start] ?? {};
  const below = rows[start + 1];
  if (!below || (below.kind && !below.kind.isWeak)) return { text: first, count: 1 };
  let text = first.trimEnd();
  let tail = text;
  let count = 1;
  while (count < (kind.isWeak ? 10 : MOST_PIECES) && !endsLine(tail, kind)) {
    const above = rows[start + count - 1]?.text ?? "";
    const next = rows[start + count];
    if (!next || (next.kind && !(next.kind.isWeak && kind.end))) break;
    const isIndented = indentOf(next.text) > indentOf(first) + 1;
    const wouldHaveFitted = above.length + firstWordLength(next.text) < fullLength(wrapping);
    if (!kind.breaksAnywhere && (isIndented || wouldHaveFitted)) break;
    const piece = glue(above, next.text, wrapping) + next.text.trim();
    text += piece;
    tail = tail.slice(-300) + piece;
    count++;
  }
  return kind.end && !endsLine(tail, kind) ? { text: first, count: 1 } : { text, count };
}

/** The lines as they were before a mail program, or a person, broke them at spaces. */
export function joinWrappedLines(rows: Row[], widest: number): string[] {
  const width = Math.max(widest, NARROWEST);
  const wrapping = {
    width,
    breaksWords: !rows.some(({ text }) => text.length > width + 8 && !/\S\s+\S/.test(text)),
  };
  // A line with no fixed ending is rejoined only where another line proves that the text was wrapped.
  const isProven =
    width <= WIDEST &&
    rows.some(
      ({ kind }, index) => kind?.end && !kind.breaksAnywhere && rejoin(rows, index, wrapping).count > 1,
    );
  const lines: string[] = [];
  for (let index = 0; index < rows.length;) {
    const { text = "", kind } = rows[index] ?? {};
    let joined = { text, count: 1 };
    if (kind?.end ?? (isProven && (kind || text.length <= width))) joined = rejoin(rows, index, wrapping);
    else if (kind && width <= USUAL_WIDTH && /^[^A-Z\d]/.test(rows[index + 1]?.text.trim() ?? "")) {
      joined = rejoin(rows, index, { ...wrapping, width: Math.max(width, NARROWEST_MAIL) });
    }
    lines.push(joined.text);
    index += joined.count;
  }
  return lines;
}
