import { diffArrays } from "diff";
import { frameName } from "@/lib/signature/browser";

type Named = { function: string | null };

/** One row of a side-by-side view. `left` and `right` are indexes into the two backtraces. */
export type AlignedRow = { left: number | null; right: number | null; same: boolean };

/** Past this many differences the stacks have nothing to show in common, and the search would be slow. */
const MOST_EDITS = 600;

function rows(left: [number, number], right: [number, number], same: boolean): AlignedRow[] {
  const at = ([start, end]: [number, number], row: number): number | null =>
    start + row < end ? start + row : null;
  return Array.from({ length: Math.max(left[1] - left[0], right[1] - right[0]) }, (_, row) => ({
    left: at(left, row),
    right: at(right, row),
    same,
  }));
}

/** Lines up the functions that two backtraces share. Frames with no name never count as the same. */
export function alignFrames(left: readonly Named[], right: readonly Named[]): AlignedRow[] {
  const names = (frames: readonly Named[]): string[] =>
    frames.map((frame) => frameName(frame.function ?? ""));
  const changes = diffArrays(names(left), names(right), {
    comparator: (a, b) => a !== "" && a === b,
    maxEditLength: MOST_EDITS,
  });
  const aligned: AlignedRow[] = [];
  let [leftDone, rightDone, leftAt, rightAt] = [0, 0, 0, 0];
  for (const { added, removed, count } of changes ?? []) {
    if (!added && !removed) {
      aligned.push(...rows([leftDone, leftAt], [rightDone, rightAt], false));
      aligned.push(...rows([leftAt, leftAt + count], [rightAt, rightAt + count], true));
      [leftDone, rightDone] = [leftAt + count, rightAt + count];
    }
    if (!added) leftAt += count;
    if (!removed) rightAt += count;
  }
  return [...aligned, ...rows([leftDone, left.length], [rightDone, right.length], false)];
}
