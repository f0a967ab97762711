import type { Progress } from "@/lib/sources/remote/options";

const SHORTEST_SAMPLE_MS = 10_000;

/** The seconds left at the pace kept since counting began, once there is a pace to go by. */
export function estimateTimeLeft(now: () => number = Date.now): (progress: Progress) => number | null {
  let start = { at: now(), done: Infinity };
  return ({ done, total }) => {
    if (done < start.done || total === null) start = { at: now(), done: total === null ? Infinity : done };
    const elapsed = now() - start.at;
    if (total === null || done <= start.done || elapsed < SHORTEST_SAMPLE_MS) return null;
    return Math.round((Math.max(0, total - done) * elapsed) / (done - start.done) / 1000);
  };
}
