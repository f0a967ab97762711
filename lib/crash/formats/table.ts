import { assertions } from "./assertions";
import { drivers } from "./drivers";
import type { Format } from "./format";
import { gdb } from "./gdb";
import { lldb } from "./lldb";
import { llvmErrors } from "./llvm-errors";
import { llvmFrames } from "./llvm-frames";
import { llvmStackDump } from "./llvm-stack-dump";
import { llvmVerifiers } from "./llvm-verifiers";

/** The first rule to read a line has it, so a stricter format stands above a looser one. */
export const FORMATS: readonly Format[] = [
  gdb,
  lldb,
  llvmFrames,
  llvmStackDump,
  llvmVerifiers,
  llvmErrors,
  assertions,
  drivers,
];
