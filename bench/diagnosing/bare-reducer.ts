import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import path from "node:path";
import { join, quote } from "shlex";
import { diagnosingOf } from "@/lib/compilers";
import { type Crash, readCrashes } from "@/lib/crash";
import { countLines, type Diagnosed, inputOf, standAlone, startOfReduction } from "@/lib/diagnose";
import { ownFunctions } from "@/lib/runs";
import { findOnPath, stepsOn } from "@/lib/sandbox";
import { run } from "./run";

export type BareReduction = { reducer: string; from: number; lines: number; seconds: number };

/** Some attempts send the compiler into a loop, which would stall the reducer for good. */
const MOST_CPU_SECONDS = 2;

/** What a person would look for: the start of the message, or else the first function that has a name. */
function wordsToFind(crash: Crash | undefined): string {
  const message = crash?.log.match(/(?<=LLVM ERROR: |error in backend: )[A-Za-z ]+/)?.[0];
  return message ?? (crash && ownFunctions(crash)[0]?.split("::").at(-1)) ?? "Stack dump";
}

/**
 * The reducer that `diagnose` would choose, on the input that it would start from, with a test of one `grep`. Nothing
 * is symbolized or sandboxed, and nothing keeps the code valid.
 */
export async function reduceBare(
  { repeated, findings }: Diagnosed,
  folder: string,
  mostSeconds: number,
): Promise<BareReduction> {
  const alone = await standAlone(repeated);
  const row = diagnosingOf(repeated.compile.steps[0]?.tool ?? "");
  const chosen = alone && row && (await startOfReduction(alone, row, findings, process.env.PATH ?? ""));
  const step = chosen && stepsOn(repeated.toolchain, chosen.start.compile.steps)?.[0];
  if (!chosen?.reducer || !step) throw new Error("There is no input to reduce, or no reducer for it.");
  const { start, reducer } = chosen;
  const { input } = start.compile;
  const compiler = repeated.toolchain.programs[step.tool] ?? "";
  const env = { ...row?.quickEnvironment, TMPDIR: folder };

  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  writeFileSync(path.join(folder, input), inputOf(start.compile));
  const words = [compiler, ...step.args.filter((arg) => arg !== input), "-o", "/dev/null"];
  const [crash] = readCrashes(run([...words, input], folder, env).stderr);
  const test = path.join(folder, "test.sh");
  const script = `#!/bin/sh\nulimit -t ${MOST_CPU_SECONDS}\n${join(words)} "\${1:-${input}}" 2>&1 | grep -qF ${quote(wordsToFind(crash))}\n`;
  writeFileSync(test, script, { mode: 0o755 });

  const result = reducer.isInPlace ? input : `reduced${path.extname(input)}`;
  const program =
    findOnPath(reducer.program, reducer.isOfToolchain ? path.dirname(compiler) : undefined) ?? "";
  const args = reducer.args({ test, input, result, jobs: availableParallelism() });
  const { seconds } = run(["timeout", "-k", "2", String(mostSeconds), program, ...args], folder, env);
  const lines = countLines(readFileSync(path.join(folder, result)));
  return { reducer: reducer.program, from: countLines(inputOf(start.compile)), lines, seconds };
}
