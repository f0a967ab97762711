import { baseName } from "@/lib/model/base-name";
import {
  findBroadFailure,
  namesAnOperation,
  normalizeMessage,
  shortName,
  type Signed,
} from "@/lib/signature";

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
const NAMELESS_FRAME =
  /0x[\da-f]+ +\(([^()\n]{1,300})\+(0x[\da-f]+)\)|\(\+(?<=([^\s/()]{1,100})\(\+)(0x[\da-f]+)\)/g;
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

// small-6dbb88.c: a driver's scratch copy
const SCRATCH_SUFFIX = /-[\da-f]{6}(?=\.\w+$)/;
// %x = add i32 %y, 1: what a verifier prints of the input
const QUOTED_INSTRUCTION = /^%[\w.]+ = .*/m;

/** The file and the place in it. A run's folder changes from night to night, so it is left out. */
function inputOf({ source, sourcePlace, log }: Signed): string {
  const place = sourcePlace ?? QUOTED_INSTRUCTION.exec(log)?.[0];
  const isTelling = !place && source !== null && !/^(?:[/\\.~]|\w:)/.test(source);
  return [isTelling ? source : baseName(source ?? "").replace(SCRATCH_SUFFIX, ""), place]
    .filter(Boolean)
    .join(" ");
}

const phaseOf = (crash: Signed): string | undefined => crash.pass ?? crash.entries.at(-1)?.step;
const joined = (...clues: (string | null | undefined)[]): string => clues.filter(Boolean).join(" | ");

/** What only the database knows: that reports with this signature had different fixes, and the input's content. */
type Known = { isBroad?: boolean; inputHash?: string };

/**
 * A crash's identity, and then those that the same crash has in logs that show less and less of it. A broad
 * signature does not tell bugs apart, so the input and the place in it must.
 */
export function identitiesOf(crash: Signed, { isBroad, inputHash }: Known = {}): [string, ...string[]] {
  const { text, broadReason } = crash.signature;
  const message = normalizeMessage(crash);
  const gap = gapOf(message, crash.architecture);
  // Newer releases print some fatal errors with no stack, and the message is then all that there is.
  const isTold = crash.kind === "fatal-error" && !findBroadFailure(message, null);
  const bare = isTold ? (gapOf(message, null) ?? message) : null;
  const isBare = bare !== null && crash.frames.length + crash.entries.length === 0;
  const surroundings = [crash.tool, phaseOf(crash)];
  const offsets = broadReason && !message ? offsetsIn(crash.log) : "";
  const atInput = joined(text, ...surroundings, inputOf(crash));
  const withoutSymbols = message && crash.source && joined(message, ...surroundings, inputOf(crash));

  let forms: (string | null | undefined)[];
  if (gap) forms = [gap];
  else if (isBare) forms = [];
  else if (offsets) forms = [joined(text, ...surroundings, offsets)];
  else if (!broadReason && !isBroad) forms = [text, withoutSymbols];
  else {
    const isNamed = crash.signature.frames.some(({ role }) => role === "signature");
    const own = (!isNamed && withoutSymbols) || atInput;
    forms = [inputHash && joined(own, inputHash), own, !broadReason ? text : null, withoutSymbols];
  }
  const [identity = text, ...barer] = new Set([...forms, bare].flatMap((form) => form || []));
  return [identity, ...barer];
}

export function nameCrash(crash: Signed): CrashName {
  const { topFrame } = crash.signature;
  const message = normalizeMessage(crash);
  const where = topFrame
    ? shortName(topFrame)
    : (crash.pass ?? [crash.tool, phaseOf(crash)].filter(Boolean).join(", "));
  return {
    identity: identitiesOf(crash)[0],
    label:
      gapOf(message, crash.architecture) ??
      `${message ?? crash.signal ?? crash.kind}${where ? ` in ${where}` : ""}`,
  };
}
