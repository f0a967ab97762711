import type { Clue, Format, Position, Rule } from "./formats/format";
import { mayFitRule } from "./formats/table";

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
  const clues: PlacedClue[] = [];
  lines.forEach((line, index) => {
    const clue = mayFitRule(line) ? readLine(rules, line, { lines, index }) : null;
    if (clue) clues.push({ clue, index });
  });
  return clues;
}
