import type { Format } from "../formats/format";
import type { MarkedLines } from "../formats/marked-lines";
import { isQuotedSource } from "../formats/quoted-cause";
import { escapePattern } from "./escape-pattern";

// Mail's quote marks, whose depth may change from line to line, and rustc's lead-in to a linker's output.
const QUOTED = /^(?: {0,20}(?:>+|= note:(?! delayed at)) ?){1,8}/;

/** Words in the middle of a cause line. Where the line itself starts, only its neighbours can tell. */
const INSIDE_CAUSE =
  /Assertion [`'f]|: (?:internal compiler|runtime|fatal) error|frontend command failed|Internal [Ee]rror at/;
// A file, a program's name or an entry's number: what a compiler itself may print first on several lines.
const OWN_WORD = /\.\w+[:(]|>:\d|^\/|\\|^[\w.+-]*[A-Za-z+][\w.+-]*:$|^\d+\.$/;

const LONGEST_PREFIX = 200;
/** A run of prefixed lines goes on past this many that lack the prefix. */
const LONGEST_GAP = 30;
/** Each line is tried against at most this many prefixes, on average, which keeps the time linear. */
const TRIES_PER_LINE = 6;

/** A prefix with its numbers, padding and log level left open: `[  41s] INFO `. */
function generalize(prefix: string): RegExp {
  const source = escapePattern(prefix.trim()).replaceAll(/\s*\d+|\s+|\b[A-Z]{4,7}\b/g, (part) => {
    if (/\d/.test(part)) return "\\s{0,20}\\d{1,20}";
    return part.trim() ? "[A-Z]{4,7}" : "\\s{1,20}";
  });
  return new RegExp(`^\\s{0,20}${source}${/\s$/.test(prefix) ? "(?:\\s|$)" : ""}`);
}

/** Where the compiler's line starts, if an anchor shows it, and else where words from inside a cause stand. */
function findWords(line: string, formats: Format[]): { index: number; isStart: boolean } {
  let index = Infinity;
  for (const { anchor } of formats) index = Math.min(index, anchor?.exec(line)?.index ?? Infinity);
  return index < Infinity
    ? { index, isStart: true }
    : { index: INSIDE_CAUSE.exec(line)?.index ?? 0, isStart: false };
}

/** What may be a prefix of a line, the longest first. */
function candidatesIn(line: string, formats: Format[]): string[] {
  const { index: start, isStart } = findWords(line.slice(0, 1000), formats);
  const before = line.slice(0, start);
  if (before.trim() === "" || isQuotedSource(before)) return [];
  const isAnchored = isStart && before.length <= LONGEST_PREFIX && !/["'`]$/.test(before);
  // Other output may stand between the prefix and the compiler's words.
  const shorter: string[] = [];
  for (const { 0: word, index } of before.slice(0, LONGEST_PREFIX).matchAll(/\S+\s/g)) {
    if (OWN_WORD.test(word.trim()) || shorter.length === 8) break;
    if (shorter.length > 0 || /[\d|\]>]\S?\s$/.test(word))
      shorter.unshift(before.slice(0, index + word.length));
  }
  return isAnchored ? [before, ...shorter] : shorter;
}

/** Strips the prefix from the run of lines on one side of a line, and gives how many lines it tried. */
function stripRun(lines: string[], from: number, step: number, prefix: RegExp): number {
  let index = from;
  for (let gap = 0; gap < LONGEST_GAP && index >= 0 && index < lines.length; index += step) {
    const line = lines[index] ?? "";
    if (line.startsWith("```")) break;
    const length = prefix.exec(line)?.[0].length;
    gap = length ? 0 : gap + 1;
    lines[index] = line.slice(length);
  }
  return Math.abs(index - from);
}

/** Removes what a build system puts on every line: whatever stands before a compiler's words, and on the lines beside them. */
export function stripPrefixes(copied: string[], { byLine }: MarkedLines): string[] {
  const lines = copied.map((line) => line.replace(QUOTED, ""));
  let tries = 1000 + lines.length * TRIES_PER_LINE;
  for (let index = 0; index < lines.length && tries > 0; index++) {
    const marked = byLine[index];
    for (const candidate of marked ? candidatesIn(lines[index] ?? "", marked) : []) {
      const prefix = generalize(candidate);
      tries -= LONGEST_GAP;
      if (![-1, 1, -2, 2].some((offset) => prefix.test(lines[index + offset] ?? ""))) continue;
      tries -= stripRun(lines, index - 1, -1, prefix) + stripRun(lines, index, 1, prefix);
      break;
    }
  }
  return lines;
}
