import type { Crash, Frame, Pipeline, Reproducer } from "@/lib/crash/types";
import type { Signature } from "@/lib/signature/sign-crash";
import type { Thread } from "@/lib/sources/thread";

export type SearchableCrash = Crash & { signature: Signature };

/** What an entry is built from. */
export type Searchable = {
  thread: Thread;
  crashes: SearchableCrash[];
  reproducers: Reproducer[];
  pipelines: Pipeline[];
};

export function meaningfulFrames({ frames, signature }: SearchableCrash): Frame[] {
  return frames.filter((_, index) => signature.frames[index]?.role !== "noise");
}
