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

export function nameCrash(crash: Signed): CrashName {
  const { text, broadReason, topFrame } = crash.signature;
  const message = normalizeMessage(crash);
  const gap = gapOf(message, crash.architecture);
  if (gap) return { identity: gap, label: gap };
  const where = topFrame ? shortName(topFrame) : crash.pass;
  return {
    // Under a broad signature, such as a verifier's, only the pass tells bugs apart.
    identity: broadReason && crash.pass ? `${text} | ${crash.pass}` : text,
    label: `${message ?? crash.signal ?? crash.kind}${where ? ` in ${where}` : ""}`,
  };
}
