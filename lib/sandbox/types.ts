import type { RunnableCompiler } from "@/lib/compilers";
import type { DEFAULT_LIMITS, RunResult } from "@/lib/runs";

/** CPU time and memory are limits on each process. The clock's default is a few times the CPU's. */
export type RunLimits = typeof DEFAULT_LIMITS & { clockSeconds?: number };

export type Sandbox = { bwrap: string; limits: RunLimits };

/** `name` is a path within the scratch folder. */
export type InputFile = { name: string; bytes: Uint8Array | string; isExecutable?: boolean };

/** A file or folder of this machine that the command can read, by default at its own path. */
export type Mount = { from: string; to?: string };

export type SandboxedCommand = {
  argv: string[];
  files?: InputFile[];
  mounts?: Mount[];
  /** By default, the scratch folder. */
  cwd?: string;
  env?: Record<string, string>;
  stdin?: Uint8Array;
  /** Without it, standard output is thrown away. */
  keepsStdout?: boolean;
  /** The files in the scratch folder to give back. */
  outputs?: string[];
  /**
   * A folder of this machine to use as the scratch folder, in which `writeMb` limits each file. The default is in
   * memory, so a killed Crashdex leaves nothing behind.
   */
  scratch?: string;
  limits?: Partial<RunLimits>;
  /** Set for a program that was built with AddressSanitizer. */
  hasSanitizer?: boolean;
  /** Ends the run, which then has the ending `STOPPED`. */
  signal?: AbortSignal;
};

/** `output` is standard error. `files` has those of `outputs` that the command wrote. */
export type SandboxResult = RunResult & { stdout: Buffer; files: Map<string, Buffer> };

/** One version of one compiler. */
export type Toolchain = {
  name: string;
  /** The folder or program that the user named. */
  folder: string;
  compiler: RunnableCompiler;
  version: string;
  revision: string | null;
  hasAssertions: boolean;
  hasSanitizer: boolean;
  /** The one architecture that it compiles for. Null where a flag chooses. */
  target: string | null;
  /** Each tool's program, with links followed. */
  programs: Record<string, string>;
  /** Changes when the toolchain is rebuilt or replaced. */
  digest: string;
};
