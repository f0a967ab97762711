import { type Crash, isManager, type Pass, passClasses, type Pipeline } from "@/lib/crash";

/** Code generation's passes are logged by a title that does not spell their flag. `llc -debug-pass=Structure` has both. */
const FLAGS: Record<string, string> = {
  "Assignment Tracking Analysis": "debug-ata",
  "Branch Probability Basic Block Placement": "block-placement",
  "Control Flow Optimizer": "branch-folder",
  "Eliminate PHI nodes for register allocation": "phi-node-elimination",
  "Expand Atomic instructions": "atomic-expand",
  "Fast Register Allocator": "regallocfast",
  "Finalize ISel and expand pseudo-instructions": "finalize-isel",
  "Greedy Register Allocator": "greedy",
  "Live Interval Analysis": "liveintervals",
  "Live Variable Analysis": "livevars",
  "Loop Strength Reduction": "loop-reduce",
  "Machine code sinking": "machine-sink",
  "Machine Common Subexpression Elimination": "machine-cse",
  "Machine Copy Propagation Pass": "machine-cp",
  "Machine InstCombiner": "machine-combiner",
  "Machine Instruction Scheduler": "machine-scheduler",
  "Machine Loop Invariant Code Motion": "machinelicm",
  "Module Verifier": "verify",
  "Peephole Optimizations": "peephole-opt",
  "Post-RA pseudo instruction expansion pass": "postrapseudos",
  "Prologue/Epilogue Insertion & Frame Finalization": "prologepilog",
  "Virtual Register Rewriter": "virtregrewriter",
};

/** Each back end has its own: "X86 DAG->DAG Instruction Selection" is `x86-isel`. */
const BACK_END_FLAGS: [RegExp, string][] = [
  [/^(\S+) .*Instruction Selection$/, "isel"],
  [/^(\S+) Assembly Printer$/, "asm-printer"],
];
const FLAG_PREFIXES: Record<string, string> = { PowerPC: "ppc", WebAssembly: "wasm" };

function flagsOf(title: string): string[] {
  if (Object.hasOwn(FLAGS, title)) return [FLAGS[title] ?? ""];
  return BACK_END_FLAGS.flatMap(([pattern, flag]) => {
    const backEnd = pattern.exec(title)?.[1];
    if (!backEnd) return [];
    const prefix = Object.hasOwn(FLAG_PREFIXES, backEnd) ? FLAG_PREFIXES[backEnd] : backEnd.toLowerCase();
    return [flag, `${prefix?.replace("-", "")}-${flag}`];
  });
}

function downToCrashed({ name, crashed, children }: Pass): string[] {
  const inner = children.flatMap(downToCrashed);
  return crashed || inner.length > 0 ? [name, ...inner] : [];
}

/** Every pass that was running, the enclosing ones too, by each of its names: title, class and flag. */
export function runningPassNames(crashes: Crash[], pipelines: Pipeline[]): string[] {
  return [
    ...crashes.flatMap(({ pass }) => (pass ? [pass, ...flagsOf(pass)] : [])),
    ...crashes.flatMap(({ frames }) => passClasses(frames).filter((name) => !isManager(name))),
    ...pipelines.flatMap(({ passes }) => passes.flatMap(downToCrashed)),
  ];
}
