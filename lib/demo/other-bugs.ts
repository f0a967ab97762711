import type { Thread } from "@/lib/model/thread";
import { fenced } from "@/lib/wording";
import { captured } from "./captured-file";
import { exampleThread } from "./example-thread";

/** A reduced reproducer, pipelines, a verifier, another compiler, and a thread with no crash. */
export const otherBugs = (): Thread[] => [
  exampleThread(5, {
    title: "[NVPTX] Kernel that reads its cluster rank crashes llc for sm_70",
    labels: ["crash", "backend:NVPTX"],
    posts: [
      [
        "gpu-developer",
        "2025-07-14",
        "The same kernel compiles for sm_90.",
        fenced(captured("kernel.ll"), "llvm"),
        fenced(captured("kernel.llc-22.log"), "console"),
      ],
      [
        "triager",
        "2025-07-15",
        "Reduced:",
        fenced(captured("kernel-reduced.ll"), "llvm"),
        fenced("$ llc -mtriple=nvptx64 -mcpu=sm_70 reduced.ll", "console"),
      ],
    ],
  }),
  exampleThread(6, {
    title: "[MLIR] affine-loop-unroll divides by a factor of zero",
    labels: ["crash", "mlir"],
    posts: [
      [
        "fuzzer-operator",
        "2025-08-05",
        "Our tuner tries every factor from 0 to 8.",
        fenced(captured("loop.mlir"), "mlir"),
        fenced(captured("unroll.mlir-opt-19.log"), "console"),
      ],
    ],
  }),
  exampleThread(7, {
    title: "[MLIR] Floating point exception in affine-loop-unroll-jam",
    labels: ["crash", "mlir"],
    posts: [
      [
        "fuzzer-operator",
        "2025-08-06",
        "Related to #6, in another pass.",
        fenced(captured("loop.mlir"), "mlir"),
        fenced(captured("unroll-and-jam.mlir-opt-19.log"), "console"),
      ],
    ],
  }),
  exampleThread(8, {
    title: "MemorySanitizer aborts opt on a riscv32 module",
    labels: ["crash", "sanitizers"],
    posts: [
      [
        "porter",
        "2025-09-22",
        "The passes before `msan` run without trouble.",
        fenced(captured("sanitizer.ll"), "llvm"),
        fenced(captured("sanitizer.opt-19.log"), "console"),
      ],
    ],
  }),
  exampleThread(9, {
    title: "[MIPS] musttail ends in a back-end error",
    labels: ["crash", "backend:MIPS"],
    posts: [
      [
        "interpreter-author",
        "2025-10-13",
        "Every handler of our interpreter ends in a call like this one.",
        fenced(captured("tail-call.c"), "c"),
        fenced(captured("tail-call.clang-19.log"), "console"),
      ],
    ],
  }),
  exampleThread(10, {
    title: "[X86] Machine verifier: copy from a register that is not live",
    labels: ["crash", "backend:X86"],
    posts: [
      [
        "backend-developer",
        "2025-10-28",
        "A pass of ours leaves this MIR behind.",
        fenced(captured("copy.mir"), "mir"),
        fenced(captured("copy.llc-19.log"), "console"),
      ],
    ],
  }),
  exampleThread(11, {
    title: "GCC: internal compiler error on an integer square root in RTL",
    posts: [
      [
        "porter",
        "2025-11-10",
        fenced(captured("rtl.c"), "c"),
        fenced(`$ gcc -S rtl.c\n${captured("rtl.gcc-12.log")}`, "console"),
      ],
    ],
  }),
  exampleThread(12, {
    title: "Report a missing target feature as an error, in every back end",
    labels: ["enhancement"],
    posts: [
      [
        "maintainer",
        "2025-11-24",
        "An intrinsic that the CPU lacks should get a diagnostic. See also #4 and #5.",
      ],
    ],
  }),
];
