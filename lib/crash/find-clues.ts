import type { Clue, Format, Position, Rule } from "./formats/format";
import { isAnchored, mayFitAnchoredRule } from "./formats/table";

export type PlacedClue = { clue: Clue; index: number };

function readLine(rules: Rule[], line: string, at: Position): Clue | null {
  for (const rule of rules) {
    const match = rule.pattern.exec(line);
    const clue = match && rule.read(match, at);
    if (clue) return clue;
  }
  return null;
}

/** What each line says about a crash, for the lines that say anything. */
export function findClues(lines: string[], formats: Format[]): PlacedClue[] {
  const rules = formats.flatMap((format) => format.rules);
  const floating = rules.filter(({ pattern }) => !isAnchored(pattern));
  const clues: PlacedClue[] = [];
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] ?? "";
    // The line after a clue is mostly another, so the quick test would only add to its time.
    const needsAll = clues.at(-1)?.index === index - 1 || mayFitAnchoredRule(line);
    const clue = readLine(needsAll ? rules : floating, line, { lines, index });
    if (!clue) continue;
    clues.push({ clue, index });
    index += clue.linesBelow ?? 0;
  }
  return clues;
}
