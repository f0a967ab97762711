import type { Frame } from "../types";

/** LLVM prints 256 frames, and people cut them further. */
const FEWEST_TIMES = 8;
const FEWEST_FRAMES = 200;
/** No compiler means to go this deep. */
const DEEPEST_ORDINARY = 2_000;

/** Whether the stack ran out: the backtrace ends inside a long recursion, or holds an endless one. */
export function isOverflow(frames: Frame[]): boolean {
  return frames.some(({ recursion }, index) => {
    if (!recursion) return false;
    const { length, times } = recursion;
    // Less than two turns are left: one is kept, and the last is cut short.
    const reachesEnd =
      frames.length - index < 2 * length && !frames.some((frame) => frame.function === "main");
    return (
      length * times >= DEEPEST_ORDINARY ||
      (reachesEnd && (times >= FEWEST_TIMES || length * times >= FEWEST_FRAMES))
    );
  });
}
