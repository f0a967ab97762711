import { namesAnOperation, normalizeMessage, shortName, type Signed } from "@/lib/signature";

/** `identity` is equal for the crashes that a person would count as one, and `label` is what they would call it. */
export type CrashName = { identity: string; label: string };

// unable to legalize instruction: %V:_(s1) = G_LOAD %V:_(p0)
// Cannot select: i32 = setcc
// Cannot select: intrinsic %llvm.nvvm.tid.x
const OPERATION = /^([^:]+): (?:[^=]* = (?:(?:n[a-z]+|exact|disjoint|samesign) )*|intrinsic %)?([\w:.]+)/;

/** What a back end lacks, without the types: one missing opcode fails for many of them. */
function gapOf(message: string | null, architecture: string | null): string | null {
  const [, failure, operation] = (namesAnOperation(message) && OPERATION.exec(message ?? "")) || [];
  return operation ? `${failure}: ${operation}${architecture ? ` (${architecture})` : ""}` : null;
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
