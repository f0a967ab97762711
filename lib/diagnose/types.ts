import type { Invocation } from "@/lib/compilers";
import type { Crash } from "@/lib/crash";
import type { InputFile, Mount } from "@/lib/sandbox";

/** One way to compile an input. */
export type Compile = {
  /** Each step reads the output of the one before it. None names an output file. */
  steps: Invocation[];
  /** The user's command with the flags that `steps` leave out to suit every search and release, such as `-Werror`. */
  exactStep?: Invocation;
  /** The word by which the first step names the input. */
  input: string;
  /** Copied into the scratch folder. */
  files: InputFile[];
  /** Set where the command reads the user's files where they are. */
  inPlace?: { folder: string; mounts: Mount[] };
  /** The program that the user typed. On its own toolchain, the command runs with no flag added or dropped. */
  typedProgram?: string;
  /** What the crashing command had and `steps` lack, such as a plugin. */
  missing: string[];
  /** Which input this is, in words: "the source, src/codec.c". */
  description: string;
};

/** A crash to diagnose. */
export type CrashCase = {
  /** What it is called in the output: the source file, or a report's key. */
  name: string;
  source: string | null;
  /** The key of the report that it is from. */
  report?: string;
  /** Its logs. With none, it is whatever crash the command gives. */
  crashes: Crash[];
  /** The path of the compiler that crashed, where that is known. */
  program: string | null;
  /** The most faithful first. */
  compiles: Compile[];
  /** Why there are no more of those, a sentence each. */
  obstacles: string[];
};

export const withSteps = (compile: Compile, ...steps: Invocation[]): Compile => ({
  ...compile,
  steps,
  exactStep: undefined,
});

/** Flags can be varied only where one step does all the work. */
export const soleStep = ({ steps: [step, second] }: Compile): Invocation | null =>
  step && !second ? step : null;
