import pLimit, { type LimitFunction } from "p-limit";
import { diagnosingOf, type Invocation, withArgs } from "@/lib/compilers";
import type { Crash } from "@/lib/crash";
import { CrashdexError } from "@/lib/model/errors";
import { judgeRun, type RunVerdict, SCRATCH, skippedChecks } from "@/lib/runs";
import {
  runOnToolchain,
  type Sandbox,
  type SandboxedCommand,
  type SandboxResult,
  stepsOn,
  type Toolchain,
} from "@/lib/sandbox";
import type { Compile } from "./types";

/** One run, and what the judge made of it. */
export type Trial = SandboxResult &
  RunVerdict & { toolchain: Toolchain; steps: Invocation[]; seconds: number };

export type TrialOptions = Pick<SandboxedCommand, "limits"> & {
  /** For a search that only asks whether it crashes: the backtrace is not symbolized. */
  isQuick?: boolean;
  /** Gives back what the last step writes, as `stdout`. */
  keepsOutput?: boolean;
};

export const compiled = ({ ending }: Trial): boolean => ending === "exit 0";

/** Runs compiles in the sandbox, `jobs` at a time, and has each judged. */
export class Runner {
  private readonly limit: LimitFunction;

  constructor(
    readonly sandbox: Sandbox,
    readonly jobs: number,
  ) {
    this.limit = pLimit(jobs);
  }

  async run(
    toolchain: Toolchain,
    compile: Compile,
    crashes: Crash[],
    options: TrialOptions = {},
  ): Promise<Trial> {
    const { files, inPlace, typedProgram, missing } = compile;
    const isAsTyped = typedProgram === toolchain.folder;
    const steps = isAsTyped ? compile.steps : stepsOn(toolchain, compile.steps);
    const last = steps?.at(-1);
    const row = last && diagnosingOf(last.tool);
    if (!steps || !row)
      throw new CrashdexError("unavailable", `${toolchain.name} lacks a tool of the command.`);

    const output = options.keepsOutput ? ["-o", "-"] : inPlace ? row.outputArgs(SCRATCH, compile.input) : [];
    const command = {
      // A program that only stands in for the compiler needs the user's settings, which the sandbox lacks.
      program: isAsTyped && !toolchain.compiler.running.homeArgs ? typedProgram : undefined,
      files,
      mounts: inPlace?.mounts,
      cwd: inPlace?.folder,
      env: options.isQuick ? row.quickEnvironment : undefined,
      keepsStdout: options.keepsOutput,
      limits: options.limits,
    };
    const result = await this.limit(async () => {
      const startedAt = performance.now();
      const ran = await runOnToolchain(
        this.sandbox,
        toolchain,
        steps.with(-1, withArgs(last, ...output)),
        command,
      );
      return { ...ran, seconds: (performance.now() - startedAt) / 1000 };
    });
    const skipped = isAsTyped
      ? []
      : skippedChecks({ invocations: compile.steps, crash: crashes[0] }, toolchain.version);
    const verdict = judgeRun(
      { ...result, hasAssertions: toolchain.hasAssertions },
      { crashes, steps, missing: [...missing, ...skipped] },
    );
    return { ...result, ...verdict, toolchain, steps };
  }
}
