import { assembleDrafts } from "./assemble-drafts";
import { hasStack } from "./draft";
import { findClues } from "./find-clues";
import { markLines } from "./formats/marked-lines";
import { removeDamage } from "./text/remove-damage";
import { stripPrefixes } from "./text/strip-prefixes";

/** A crash's command, or a verifier's complaint, stands at most this far above its first clue. */
const LINES_OF_CONTEXT = 100;
/** A crash that has been silent for this many lines is over. */
const QUIET_LINES = 2_000;
const FIRST_WINDOW = 4 * QUIET_LINES;

/** The first line to keep, or null where the last crash may have begun above these lines. */
function firstLineToKeep(copied: string[]): number | null {
  const undamaged = copied.map(removeDamage);
  const marked = markLines(undamaged);
  const lines = stripPrefixes(undamaged, marked).map((line) => line.trim());
  const drafts = assembleDrafts(findClues(lines, marked));
  const spans = drafts.map(({ lineNumbers }) => ({
    start: lineNumbers[0] ?? 0,
    end: lineNumbers.at(-1) ?? 0,
  }));
  const last = spans.at(-1);
  if (!last || lines.length - last.end > QUIET_LINES) return Math.max(0, lines.length - QUIET_LINES / 2);
  // A stack with no cause may belong to what stands above it.
  let first = drafts.length - 1;
  const before = drafts[first - 1];
  if (before && !drafts[first]?.cause && (!hasStack(before) || drafts[first]?.mayRepeat)) first--;
  const start = spans[first]?.start ?? 0;
  const free = first > 0 ? (spans[first - 1]?.end ?? 0) + 1 : 0;
  if (first === 0) return start > QUIET_LINES ? start - LINES_OF_CONTEXT : null;
  // A driver's version and target follow its summary.
  const afterTrailer = Math.min(free + 4, drafts[first - 1]?.isProven ? start : free);
  return Math.max(afterTrailer, start - LINES_OF_CONTEXT);
}

/**
 * Where the start of a long log can be cut off and read alone, with no crash split. The text may end in
 * mid-crash, so the last crash stays in the rest. 0 means that there is no such place yet.
 */
export function findCut(text: string): number {
  const lines = text.split("\n");
  for (let size = FIRST_WINDOW; ; size *= 4) {
    const skipped = Math.max(0, lines.length - size);
    const kept = firstLineToKeep(lines.slice(skipped));
    if (kept !== null) return lines.slice(0, skipped + kept).reduce((sum, line) => sum + line.length + 1, 0);
    if (skipped === 0) return 0;
  }
}
