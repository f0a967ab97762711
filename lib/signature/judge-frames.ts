import type { Frame } from "@/lib/crash";
import { frameName } from "./frame-name";
import { findFrameRule, MISNAMED_REPORTER, type FrameRule } from "./frame-rules";

export type JudgedFrame = {
  frame: Frame;
  name: string | null;
  /** `own` is the compiler's own code, and `unnamed` probably is. */
  kind: FrameRule["kind"] | "own" | "unnamed";
  reason: string;
};

/** A handler deeper than this is not the one that printed the trace: a crash in an exit hook, say. */
const HANDLER_DEPTH = 24;

function judgeFrame(frame: Frame): JudgedFrame {
  const name = frame.function ? frameName(frame.function) : null;
  const rule = findFrameRule({ ...frame, function: name });
  if (rule) return { frame, name, kind: rule.kind, reason: rule.reason };
  if (name) return { frame, name, kind: "own", reason: "is the compiler's own code" };
  return { frame, name, kind: "unnamed", reason: "has no name" };
}

/**
 * The frames from the first down to this index ran after the failure. A stripped build names them after
 * whichever exported symbol lies nearest, so their place says more than their names.
 */
function lastHandlerIndex(frames: JudgedFrame[]): number {
  const top = frames.slice(0, HANDLER_DEPTH);
  const last = top.findLastIndex(({ kind }) => kind === "handler");
  const caller = top.findIndex((frame, index) => index > last && frame.kind !== "helper");
  if (top[last]?.name?.endsWith("abort") && MISNAMED_REPORTER.test(top[caller]?.name ?? "")) return caller;
  // Signal handlers end at the system's trampoline, which often has no name.
  const next = top.findIndex((frame, index) => index > last && frame.kind !== "unnamed");
  const isTrampoline = last >= 0 && top[next]?.kind === "helper" && top[next].name === null;
  return isTrampoline ? next : last;
}

/** Says of each frame whether it is the compiler's own code, or why it is not. */
export function judgeFrames(frames: Frame[]): JudgedFrame[] {
  const judged = frames.map(judgeFrame);
  const lastHandler = lastHandlerIndex(judged);
  return judged.map((frame, index) =>
    index <= lastHandler && frame.kind !== "handler"
      ? { ...frame, kind: "handler", reason: "is part of the crash handler" }
      : frame,
  );
}
