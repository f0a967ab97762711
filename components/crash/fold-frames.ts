import type { Frame } from "@/lib/crash";
import type { FrameRole } from "@/lib/signature";

export type JudgedFrame = FrameRole & { frame: Frame; index: number };

export type FrameRun = { isFolded: boolean; frames: JudgedFrame[] };

const SHOWN_FRAMES = 12;
/** A fold that hides fewer frames saves too little to be worth a click. */
const SHORTEST_TAIL = 6;

function foldNoise(frames: JudgedFrame[]): FrameRun[] {
  const runs: FrameRun[] = [];
  for (const judged of frames) {
    const isFolded = judged.role === "noise";
    const last = runs.at(-1);
    // A gap starts a new run, so that it is never hidden inside a fold.
    if (last?.isFolded === isFolded && judged.frame.lostBefore === 0) last.frames.push(judged);
    else runs.push({ isFolded, frames: [judged] });
  }
  return runs.map((run) => (run.frames.length === 1 ? { ...run, isFolded: false } : run));
}

/** The frames near the crash with their noise folded, then the rest. A trace of only noise is not folded. */
export function foldFrames(frames: Frame[], roles: FrameRole[]): { head: FrameRun[]; tail: FrameRun[] } {
  const judged = frames.map((frame, index): JudgedFrame => ({
    role: "noise",
    reason: "",
    ...roles[index],
    frame,
    index,
  }));
  const meaningful = judged.filter(({ role }) => role !== "noise");
  const lastShown = Math.max(
    (meaningful.length > 0 ? meaningful : judged).slice(0, SHOWN_FRAMES).at(-1)?.index ?? 0,
    judged.findLastIndex(({ role }) => role === "signature"),
  );
  const end = judged.length - lastShown > SHORTEST_TAIL ? lastShown + 1 : judged.length;
  const fold = (part: JudgedFrame[]): FrameRun[] =>
    meaningful.length > 0 ? foldNoise(part) : part.map((one) => ({ isFolded: false, frames: [one] }));
  return { head: fold(judged.slice(0, end)), tail: fold(judged.slice(end)) };
}
