/** As LLVM's tracker spells them. The others are in capitals. */
const BACK_ENDS = [
  "AArch64",
  "RISC-V",
  "PowerPC",
  "SystemZ",
  "WebAssembly",
  "LoongArch",
  "Hexagon",
  "SPIR-V",
];
const IN_BACK_END = /SelectionDAG|ISel|Machine|Legaliz|AsmPrinter|Instruction Selection|TargetLowering/;

/** `names` are of the pass and the functions that a crash was in. */
export const isBackEndWork = (tool: string | null, names: (string | null)[]): boolean =>
  tool === "llc" || names.some((name) => IN_BACK_END.test(name ?? ""));

export const backEndName = (architecture: string): string =>
  BACK_ENDS.find((name) => name.replace("-", "").toLowerCase() === architecture) ??
  architecture.toUpperCase();

export const BACK_END_LABELS = {
  prefix: "backend:",
  of: (architecture: string): string => BACK_END_LABELS.prefix + backEndName(architecture),
};
