import type { Position } from "./format";

/** A line below the matched one. It is empty past the end of the text, or of the code block. */
export function lineBelow({ lines, index }: Position, distance = 1): string {
  const line = lines[index + distance] ?? "";
  return line.startsWith("```") ? "" : line;
}

/** The nearest line of the same code block that fits. A negative `reach` looks upward. */
export function findNearby(
  { lines, index }: Position,
  reach: number,
  pattern: RegExp,
): { match: RegExpExecArray; distance: number } | null {
  for (let distance = 1; distance <= Math.abs(reach); distance++) {
    const line = lines[index + distance * Math.sign(reach)];
    if (line === undefined || line.startsWith("```")) break;
    const match = pattern.exec(line.slice(0, 1000));
    if (match) return { match, distance };
  }
  return null;
}
