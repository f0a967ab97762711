import type { Crash, Frame, Pipeline, Reproducer } from "@/lib/crash";
import type { Thread } from "@/lib/model/thread";
import type { Signature } from "@/lib/signature";

export type SearchableCrash = Crash & { signature: Signature };

/** What an entry is built from. */
export type Searchable = {
  thread: Thread;
  /** Null unless the thread says that the crash is a regression. */
  regression: { firstBad: { value: string } | null } | null;
  crashes: SearchableCrash[];
  reproducers: Reproducer[];
  pipelines: Pipeline[];
};

export function meaningfulFrames({ frames, signature }: SearchableCrash): Frame[] {
  return frames.filter((_, index) => signature.frames[index]?.role !== "noise");
}
