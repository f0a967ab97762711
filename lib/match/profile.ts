import type { Crash } from "@/lib/crash/types";
import { frameName } from "@/lib/signature/frame-name";
import { judgeFrames } from "@/lib/signature/judge-frames";
import { normalizeMessage } from "@/lib/signature/normalize-message";
import type { Signed } from "@/lib/signature/sign-crash";

/** All that matching knows of a crash. It is stored, so a change to it raises SIGNATURE_VERSION. */
export type Profile = {
  kind: string | null;
  message: string | null;
  /** The function and the file that the cause line names. */
  function: string | null;
  file: string | null;
  /** The different functions near the top, innermost first. Null is a frame with no name. */
  frames: (string | null)[];
  pass: string | null;
  steps: string[];
  tool: string | null;
  architecture: string | null;
  flags: string[];
  /** Null for a pasted log. */
  title: string | null;
  isBroad: boolean;
};

const MOST_FRAMES = 40;

function topFrames(crash: Crash): (string | null)[] {
  const names = judgeFrames(crash.frames)
    .filter(({ kind }) => kind === "own" || kind === "unnamed")
    .map(({ name }) => name);
  const seen = new Set<string>();
  return names.filter((name) => name === null || (!seen.has(name) && seen.add(name))).slice(0, MOST_FRAMES);
}

export function profileOf(crash: Signed, title: string | null): Profile {
  return {
    kind: crash.kind,
    message: normalizeMessage(crash),
    function: crash.location?.function ? frameName(crash.location.function) : null,
    file: crash.location?.file?.split(/[/\\]/).at(-1) ?? null,
    frames: topFrames(crash),
    pass: crash.pass,
    steps: crash.entries.map(({ step }) => step).slice(-8),
    tool: crash.tool,
    architecture: crash.architecture,
    flags: (crash.command ?? "")
      .split(" ")
      .filter((word) => word.startsWith("-"))
      .slice(0, 30),
    title,
    isBroad: crash.signature.broadReason !== null,
  };
}
