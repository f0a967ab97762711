import type { DiagnosisFindings, Stage, Workaround } from "@/lib/contract/findings";
import type { CrashPlace, Invocation } from "../running/types";

/** Flags that turn one pass or feature off. `clue` fits the names of the passes and functions that it concerns. */
export type Switch = Workaround & { clue: RegExp };

/** `step` ends the compile after `stage`. The last stage needs none. */
export type StageProbe = { stage: Stage; step?: Invocation };

/** `write` turns the input into `file`, in a simpler language. One of `readers` may crash on that in the same way. */
export type Lowering = { write: Invocation; file: string; readers: Invocation[] };

/** What a file that the compiler wrote for a crash says of the command. */
export type LeftCommand = {
  /** The program and its arguments. */
  argv: string[];
  /** The folder that the command ran in. */
  folder: string | null;
  /** The name of the input beside the file. Null if the file is the input. */
  input: string | null;
  /** Flags that make the input read the headers of whichever release compiles it. */
  ownHeaders?: string[];
  /** The input, where the file holds more than that. */
  text?: string;
  /** What the compiler printed, where the file holds that too. */
  log?: string;
};

export type Reducer = {
  program: string;
  reads: RegExp;
  args(job: { test: string; input: string; result: string; jobs: number }): string[];
  /** Set where it changes the input, and writes no other file. */
  isInPlace?: boolean;
  /** Set where it must come from the compiler's own release, since it rewrites the input in that release's syntax. */
  isOfToolchain?: boolean;
  /** Set where its test exits with 1 for an input that still crashes. */
  isTestInverted?: boolean;
  /** What it prints if its test fails on the whole input, where it then still exits with 0. */
  refusal?: RegExp;
  install: string;
};

/** How to vary a compiler's command, to learn where it crashes and what avoids that. */
export type Diagnosing = {
  /** Where distributions install its releases side by side. */
  systemFolders?: { parent: string; name: RegExp };
  /** Captures the architecture in the banner of a compiler that is built for only one. */
  builtInTarget?: RegExp;
  /** Makes a crash quick, at the cost of a poorer backtrace. */
  quickEnvironment?: Record<string, string>;
  /** Makes it quicker still, with a backtrace that names no function. */
  namelessEnvironment?: Record<string, string>;
  /** A pattern, for `grep -E`, of the line in a quick backtrace that tells where this very build crashed. */
  quickSite?(output: string): string | null;
  /** Sends a command's output to this folder. */
  outputArgs(folder: string, input: string): string[];
  /** A flag that writes and still steers the compilation, made to write in this folder. Others are dropped. */
  redirect?(flag: string[], folder: string): string[] | null;
  /** The flags of an inner command, which suit one release alone, as every release's driver takes them. */
  throughDriver?(flags: string[]): string[];
  /** The flags that say what kind of output to make, which a shorter command must keep. */
  modeFlag: RegExp;
  /** The flags that choose a back end. Without one, a command crashes only where that back end is the default. */
  targetFlag?: RegExp;
  /** The flags that a build can often do without, and that no added flag undoes. */
  removableFlag: RegExp;
  /** The flags that make warnings errors. A search adds and drops flags, which itself brings warnings. */
  strictFlag?: RegExp;
  /** Whether a flag reads a precompiled form, which suits one build alone, of what another of `flags` reads as text. */
  isPrecompiledCopy?(flag: string[], flags: string[][]): boolean;
  /** The arguments in a file that a command names as `@FILE`, where they are not quoted as in a command. */
  readResponseFile?(text: string): string[];
  /** An error in the code, as the front end prints it. */
  sourceError: RegExp;
  /** An error about what the compiler cannot do or cannot find, which valid code gets too. */
  limitError?: RegExp;
  /** The command that only checks the input. Null if the tool always does that first. */
  check(step: Invocation): Invocation | null;
  /** Earliest first. */
  stages(step: Invocation, crash: CrashPlace): StageProbe[];
  /** Runs only the first `limit` optional passes, or all for -1, and lists them. `line` captures each. */
  passLimit?: { args(step: Invocation, limit: number): string[] | null; line: RegExp };
  /** Cheapest first. */
  switches(step: Invocation, crash: CrashPlace, passAtFault: string | null): Switch[];
  /** Highest first. */
  lowerLevels(step: Invocation): Workaround[];
  /** Flags that print the input with its headers in it, the plainest output first. */
  preprocessArgs?: string[][];
  lower?(step: Invocation, input: string, stage: Stage): Lowering | null;
  /** Makes the command print its pipeline with every pass spelled out. */
  printPipelineArgs?(step: Invocation): string[] | null;
  readLeftFile?(text: string): LeftCommand | null;
  reducers?: Reducer[];
  /** The labels of the compiler's tracker that the findings bear out. */
  labels(
    findings: Pick<DiagnosisFindings, "stage" | "isValid">,
    tool: string,
    architecture?: string | null,
  ): string[];
};
