import { findTool } from "@/lib/compilers";
import { type Crash, STACK_OVERFLOW } from "@/lib/crash";
import { baseName } from "@/lib/model/base-name";
import { frameName } from "./frame-name";
import { hashText } from "./hash-text";
import { judgeFrames, type JudgedFrame } from "./judge-frames";
import { findBroadFailure, namesAnOperation } from "./message-rules";
import { normalizeMessage } from "./normalize-message";

/** Raise it with any change to lib/signature or to what lib/match stores: old data is then derived again. */
export const SIGNATURE_VERSION = 7;

const SIGNATURE_FRAMES = 3;

export type FrameRole = { role: "signature" | "meaningful" | "noise"; reason: string };

export type Signature = {
  text: string;
  hash: string;
  version: number;
  topFrame: string | null;
  /** Why this signature joins no reports, in words for the page. */
  broadReason: string | null;
  /** One for each frame of the crash. */
  frames: FrameRole[];
};

export type Signed = Crash & { signature: Signature };

/** The first few different functions. Inlined ones are left out, since only debug information shows them. */
function pickFrames(own: JudgedFrame[], count: number): JudgedFrame[] {
  const outOfLine = own.filter(({ frame }) => !frame.inlined);
  const picked: JudgedFrame[] = [];
  for (const frame of outOfLine.length > 0 ? outOfLine : own) {
    if (picked.length < count && !picked.some(({ name }) => name === frame.name)) picked.push(frame);
  }
  return picked;
}

/** The frames of the longest recursion, by name: where in it the stack ran out is chance. */
function cycleOf(judged: JudgedFrame[]): JudgedFrame[] {
  const depths = judged.map(({ frame: { recursion } }) =>
    recursion ? recursion.length * recursion.times : 0,
  );
  const start = depths.indexOf(Math.max(...depths));
  return judged
    .slice(start, start + (judged[start]?.frame.recursion?.length ?? 0))
    .filter(({ kind }) => kind === "own")
    .sort((a, b) => ((a.name ?? "") < (b.name ?? "") ? -1 : 1));
}

function roleOf(judged: JudgedFrame, picked: JudgedFrame[], isCycle: boolean): FrameRole {
  if (judged.kind !== "own") return { role: "noise", reason: `Skipped: it ${judged.reason}` };
  if (picked.includes(judged))
    return {
      role: "signature",
      reason: isCycle
        ? "Kept: it is in the recursion that overflowed the stack"
        : "Kept: it is near the top, in the compiler's own code",
    };
  if (judged.frame.inlined)
    return { role: "meaningful", reason: "Not in the signature: it was inlined, so other builds omit it" };
  if (picked.some(({ name }) => name === judged.name))
    return { role: "meaningful", reason: "Not in the signature again: it repeats" };
  return {
    role: "meaningful",
    reason: `Not in the signature: ${isCycle ? "a few of the recursion's functions stand for it" : "it is too far from the top"}`,
  };
}

function isTooLittleNamed(judged: JudgedFrame[], picked: JudgedFrame[], message: string | null): boolean {
  if (namesAnOperation(message)) return false;
  const aboveTop = judged.slice(
    0,
    judged.findIndex(({ kind }) => kind === "own"),
  );
  // With a message, up to two of the nameless frames may only be reporting it.
  const isSiteHidden = aboveTop.filter(({ kind }) => kind === "unnamed").length > (message ? 2 : 0);
  return isSiteHidden || picked.length < (message ? 1 : 2);
}

/** Where the crash was, for a log that names no frame. */
function placeOf({ kind, location, pass, tool }: Crash): string[] {
  const place = location?.function
    ? frameName(location.function).split("::").at(-1)
    : baseName(location?.file ?? "");
  return [place || pass || (kind === "signal" && tool) || ""].filter(Boolean);
}

function whyBroad(
  crash: Crash,
  message: string | null,
  topFrame: string | null,
  isNamed: boolean,
): string | null {
  if (crash.kind === "internal-error" && !findTool(crash.tool))
    return "Crashdex does not know this compiler, so it cannot tell one of its bugs from another.";
  if (crash.kind === "signal" && crash.frames.length === 0)
    return "The compiler died with no backtrace, so the log does not show which code is at fault.";
  if (crash.frames[0]?.isScript)
    return "Only the script's frames are shown, and they are the same for every crash in that step of the compiler.";
  return (
    findBroadFailure(message, topFrame)?.reason ??
    (isNamed ? null : "Too few frames near the crash have names to tell one bug from another.")
  );
}

export function signCrash(crash: Crash): Signature {
  const message = normalizeMessage(crash);
  const judged = judgeFrames(crash.frames, crash.location);
  const isOverflow = crash.message === STACK_OVERFLOW;
  const cycle = isOverflow ? cycleOf(judged) : [];
  const own = cycle.length > 0 ? cycle : judged.filter(({ kind }) => kind === "own");
  const picked = pickFrames(own, namesAnOperation(message) ? 1 : SIGNATURE_FRAMES);
  const named = crash.location?.function ? frameName(crash.location.function) : null;
  const topFrame = (own[0]?.frame.isScript ? named : null) ?? own[0]?.name ?? named;
  const isNamed = isOverflow ? cycle.length > 0 : !isTooLittleNamed(judged, picked, message);
  // An intrinsic's name says which back end it is; an operation's does not.
  const backEnd = namesAnOperation(message) && !message?.includes("llvm.") && crash.architecture;
  const text = [
    `${message ?? crash.kind}${backEnd ? ` (${backEnd})` : ""}`,
    ...(picked.length > 0 ? picked.map(({ name }) => name) : placeOf(crash)),
  ].join(" | ");
  return {
    text,
    hash: hashText(text),
    version: SIGNATURE_VERSION,
    topFrame,
    broadReason: whyBroad(crash, message, topFrame, isNamed),
    frames: judged.map((frame) => roleOf(frame, picked, cycle.length > 0)),
  };
}
