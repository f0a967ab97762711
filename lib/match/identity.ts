import { namesAnOperation, normalizeMessage, shortName, type Signed } from "@/lib/signature";

/** `identity` is equal for the crashes that a person would count as one, and `label` is what they would call it. */
export type CrashName = { identity: string; label: string };

/** The first that fits names the operation. */
const OPERATIONS = [
  // Cannot select: intrinsic %llvm.nvvm.tid.x
  /\b(llvm\.[\w.]+)/,
  // unable to legalize instruction: %V:_(s1) = nsw G_ADD %V:_(s1), %V:_
  /\b(G_\w+)/,
  // Cannot select: i32 = setcc
  / = ([\w:]+)/,
  // unable to translate instruction: call: ' ... '
  /: (\w+)/,
];

/** What a back end lacks, without the types: one missing opcode fails for many of them. */
function gapOf(message: string | null, architecture: string | null): string | null {
  if (!message || !namesAnOperation(message)) return null;
  const operation = OPERATIONS.map((pattern) => pattern.exec(message)?.[1]).find(Boolean);
  return operation
    ? `${message.split(":", 1)[0]}: ${operation}${architecture ? ` (${architecture})` : ""}`
    : null;
}

/** `0x55d0c1a2b3c4 (/bin/clang+0x1a2b3c4)` and `/bin/clang(+0x1a2b3c4)`. With a name, it would stand between. */
const NAMELESS_FRAME = /0x[\da-f]+ +\(([^()\n]{1,300})\+(0x[\da-f]+)\)|([^\s/()]{1,100})\(\+(0x[\da-f]+)\)/g;
const C_LIBRARY = /\blib(?:c|pthread)[.-]/;
/** Up to four are the signal handler's. Lower frames vary with the input. */
const TOP_OFFSETS = 6;

/** The same each time that one build crashes at one place. */
function offsetsIn(log: string): string {
  return [...log.matchAll(NAMELESS_FRAME)]
    .filter((frame) => !C_LIBRARY.test(frame[1] ?? frame[3] ?? ""))
    .slice(0, TOP_OFFSETS)
    .map((frame) => frame[2] ?? frame[4])
    .join(" ");
}

/** Whether two bugs may well share this crash's identity, so that a repeat is only likely the same bug. */
export const hasBroadIdentity = (crash: Signed): boolean =>
  crash.signature.broadReason !== null && !gapOf(normalizeMessage(crash), crash.architecture);

export function nameCrash(crash: Signed): CrashName {
  const { text, broadReason, topFrame } = crash.signature;
  const message = normalizeMessage(crash);
  const gap = gapOf(message, crash.architecture);
  if (gap) return { identity: gap, label: gap };
  const phase = crash.pass ?? crash.entries.at(-1)?.step;
  const where = topFrame
    ? shortName(topFrame)
    : (crash.pass ?? [crash.tool, phase].filter(Boolean).join(", "));
  // A broad signature does not tell bugs apart, so whatever else the log has must.
  const clues = broadReason ? [crash.tool, phase, message ? null : offsetsIn(crash.log)] : [];
  return {
    identity: [text, ...clues].filter(Boolean).join(" | "),
    label: `${message ?? crash.signal ?? crash.kind}${where ? ` in ${where}` : ""}`,
  };
}
