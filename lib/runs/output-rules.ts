import { findTool, type OutputPatterns, RUNNABLE_COMPILERS } from "@/lib/compilers";
import type { ExpectedCrash } from "./expected-crash";
import { ownFunctions, SITE_FRAMES } from "./same-crash";

/** Why a run that prints such a line cannot tell, unless it crashed in or near one of the functions in `unlessIn`. */
export type Obstacle = { reason: string; pattern: RegExp; unlessIn?: string[] };

/** How one command's output is read. The judge tests these patterns, and the script gives them to `grep -E`. */
export type OutputRules = Record<
  "crashReport" | "crashMessage" | "assertion" | "runningPass" | "frame",
  RegExp
> & {
  /** Looked for before a crash, which they resemble. */
  limits: Obstacle[];
  obstacles: Obstacle[];
  /** An error that may be the crash's fix. */
  fixingDiagnostic: RegExp | null;
};

const NOTHING = /^$./;
const DISK_FULL = /No space left on device|File size limit exceeded/;

export function outputRules({ crashes, steps }: ExpectedCrash): OutputRules {
  const [crash] = crashes;
  const own = RUNNABLE_COMPILERS.filter((it) =>
    steps.some(({ tool }) => findTool(tool)?.compiler.family === it.family),
  );
  // A compiler that is never retested may be built on any of those that are.
  const compilers = own.length > 0 ? own : RUNNABLE_COMPILERS;
  const any = (name: keyof OutputPatterns): RegExp =>
    new RegExp(compilers.flatMap(({ running }) => running.output[name]?.source ?? []).join("|") || NOTHING);
  const place = crash && { ...crash, functions: crash.frames.flatMap((frame) => frame.function ?? []) };
  // Some bugs ask for more memory than any machine has. To run out at that very place is then the crash itself.
  const outOfMemory = any("outOfMemory");
  const greedy = crashes.flatMap((one) =>
    outOfMemory.test(one.log) ? ownFunctions(one).slice(0, SITE_FRAMES) : [],
  );
  return {
    crashReport: any("crashReport"),
    crashMessage: any("crashMessage"),
    assertion: any("assertion"),
    runningPass: any("runningPass"),
    frame: any("frame"),
    limits: [
      { reason: "It ran out of memory", pattern: outOfMemory, unlessIn: [...new Set(greedy)] },
      { reason: "It ran out of time", pattern: any("outOfTime") },
      { reason: "It wrote more than its limit", pattern: DISK_FULL },
    ],
    obstacles: [
      { reason: "This version does not know a flag or a pass", pattern: any("unknownFlag") },
      { reason: "This build lacks the target", pattern: any("missingTarget") },
      { reason: "A header, module, dependency or file is missing", pattern: any("missingFile") },
      { reason: "This version does not accept the IR", pattern: any("unreadableInput") },
    ],
    fixingDiagnostic: (place && own[0]?.running.fixingDiagnostic(place, steps)) ?? null,
  };
}
