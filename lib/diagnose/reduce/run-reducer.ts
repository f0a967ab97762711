import { constants } from "node:fs";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { diagnosingOf, type Invocation, withArgs } from "@/lib/compilers";
import { messageMarks, outputRules, ownFunctions, reducerTest, SCRATCH, STOPPED } from "@/lib/runs";
import { type Mount, mountTool, runSandboxed, stepsOn, type Toolchain } from "@/lib/sandbox";
import type { Repeated } from "../repeat-crash";
import type { Trial } from "../runner";
import { withSteps } from "../types";
import type { FoundReducer } from "./find-reducer";

/** A command that every smaller input must still pass, so that valid code stays valid. */
export type ValidityCheck = { toolchain: Toolchain; step: Invocation };

export type ReducerJob = {
  reducer: FoundReducer;
  check: ValidityCheck | null;
  signal: AbortSignal;
  onSmaller(text: Buffer): void;
};

const TEST = "test.sh";
const LOOK_EVERY_MS = 1_000;
const A_DAY = 86_400;
/** An attempt that takes this many times as long as the whole input has sent the compiler into a loop. */
const MOST_SLOWDOWN = 10;

/** A toolchain's commands as the sandbox sees them, with the toolchain at `root`. */
function inSandbox(
  toolchain: Toolchain,
  steps: Invocation[],
  root: string,
): { commands: string[][]; mounts: Mount[] } {
  const move = (place: string): string => place.replace(/^\/toolchain(?=\/)/, root);
  const mounted = (stepsOn(toolchain, steps) ?? []).map(({ tool, args }) => ({
    ...mountTool(toolchain, tool),
    args,
  }));
  return {
    commands: mounted.map(({ program, args }) => [move(program), ...args]),
    mounts: mounted.flatMap(({ mounts }) => mounts.map(({ from, to = from }) => ({ from, to: move(to) }))),
  };
}

type Expectation = { crashes: Repeated["crashes"]; mustPrint?: string; env?: Record<string, string> };

/** What the test looks for. A backtrace that is not symbolized is far quicker, where it still tells the crash. */
async function expectation(
  { runner, toolchain, compile, crashes, trial }: Repeated,
  { crash, output }: Trial,
): Promise<Expectation> {
  const row = diagnosingOf(compile.steps[0]?.tool ?? "");
  const env = row?.quickEnvironment;
  const runQuickly = (): Promise<Trial> => runner.run(toolchain, compile, crashes, { isQuick: true });
  const { limits } = outputRules({ crashes, steps: compile.steps });
  const isToldByPlace = limits.some(({ unlessIn }) => unlessIn?.length);
  if (crash && messageMarks(crash).length > 0 && !isToldByPlace)
    return { crashes: [crash], env: { ...env, ...row?.namelessEnvironment } };
  const top = (one: typeof crash): string | undefined => (one ? ownFunctions(one)[0] : undefined);
  if (crash && (crash.message !== null || top(crash) === top(trial.crash))) return { crashes: [crash], env };
  // A function that is not exported has no name there. Its address serves, unless that varies, as in a stack overflow.
  const site = row?.quickSite?.(output);
  const again = site ? await Promise.all([runQuickly(), runQuickly()]) : [];
  if (site && again.every((run) => row?.quickSite?.(run.output) === site))
    return { crashes: [], mustPrint: site, env };
  return { crashes: trial.crash ? [trial.crash] : [] };
}

/**
 * Lets a reducer shrink the input, wholly inside one sandbox. `onSmaller` gets each better result, since a reducer
 * that is stopped may leave its last one half written. Returns why the reducer failed, if it did.
 */
export async function runReducer(
  from: Repeated,
  { reducer, check, signal, onSmaller }: ReducerJob,
): Promise<string | null> {
  const { runner, toolchain, compile } = from;
  const { input, files, steps } = compile;
  const [quick, checked] = await Promise.all([
    runner.run(toolchain, compile, from.crashes, { isQuick: true }),
    check && runner.run(check.toolchain, withSteps(compile, check.step), [], { isQuick: true }),
  ]);
  const { crashes, mustPrint, env } = await expectation(from, quick);
  const usualSeconds = Math.max((env ? quick : from.trial).seconds, checked?.seconds ?? 0);
  // Attempts that share a folder would each leave an output there.
  const output = reducer.isInPlace
    ? []
    : (diagnosingOf(steps.at(-1)?.tool ?? "")?.outputArgs(SCRATCH, input) ?? []);
  const writing = steps.map((step) => (step === steps.at(-1) ? withArgs(step, ...output) : step));
  const own = inSandbox(toolchain, writing, "/toolchain");
  const checker = check && inSandbox(check.toolchain, [check.step], "/checker");
  const test = reducerTest({
    expected: { crashes, steps },
    commands: own.commands,
    input,
    mustPrint,
    mustPass: checker?.commands,
    cpuSeconds: Math.min(Math.ceil(MOST_SLOWDOWN * usualSeconds), runner.sandbox.limits.cpuSeconds),
  });
  const result = reducer.isInPlace ? input : `reduced${path.extname(input)}`;
  const scratch = await mkdtemp(path.join(tmpdir(), "crashdex-reduce-"));
  let last: Buffer = Buffer.from(files.find(({ name }) => name === input)?.bytes ?? "");
  async function look(): Promise<void> {
    // What runs in the sandbox could make the result a link to any file of this machine.
    const flag = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;
    const text = await readFile(path.join(scratch, result), { flag }).catch(() => null);
    if (text?.length && !text.equals(last)) onSmaller((last = text));
  }

  const timer = setInterval(() => void look(), LOOK_EVERY_MS);
  try {
    for (const { name, bytes } of files) await writeFile(path.join(scratch, name), bytes);
    const script = reducer.isTestInverted ? `#!/bin/sh\n! (\n${test}\n)\n` : test;
    await writeFile(path.join(scratch, TEST), script, { mode: 0o755 });
    const {
      ending,
      output: printed,
      stdout,
    } = await runSandboxed(runner.sandbox, {
      argv: [reducer.path, ...reducer.args({ test: `${SCRATCH}/${TEST}`, input, result, jobs: runner.jobs })],
      mounts: [...own.mounts, ...(checker?.mounts ?? []), ...reducer.mounts],
      env: { ...toolchain.compiler.running.environment, ...env },
      hasSanitizer: toolchain.hasSanitizer,
      limits: { cpuSeconds: A_DAY, clockSeconds: A_DAY, writeMb: 1024 },
      keepsStdout: reducer.refusal !== undefined,
      scratch,
      signal,
    });
    await look();
    if (reducer.refusal?.test(stdout.toString() + printed))
      return `The input did not crash when ${reducer.program} tried it, so the crash may depend on chance. Try again.`;
    if (ending === "exit 0" || ending === STOPPED) return null;
    return `${reducer.program} ended with ${ending}: ${printed.trim().split("\n").at(-1) ?? ""}`;
  } finally {
    clearInterval(timer);
    await rm(scratch, { recursive: true, force: true, maxRetries: 5 });
  }
}
