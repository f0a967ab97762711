import { parseVersion, startsWithNumbers } from "@/lib/compilers";
import { type Crash, readCrashes } from "@/lib/crash";
import { toShellCommand } from "@/lib/reproduce";
import { crashed, isAtALimit } from "@/lib/runs";
import type { Toolchain } from "@/lib/sandbox";
import type { Toolchains } from "./find-toolchains";
import type { Runner, Trial } from "./runner";
import { type Compile, type CrashCase, withSteps } from "./types";

/** A crash that was seen to happen here. Every search starts from one. */
export type Repeated = {
  runner: Runner;
  toolchain: Toolchain;
  compile: Compile;
  /** What the run printed, and then the logs that it was held against. */
  crashes: Crash[];
  trial: Trial;
};

export type Repetition = { repeated: Repeated; releases: Toolchain[] } | { problems: string[] };

/** A crash on freed or unset memory may need a second chance. */
const TRIES = 2;

const SIGNAL_WORDS: Record<string, string> = {
  SIGSEGV: "Segmentation fault",
  SIGABRT: "Aborted",
  SIGILL: "Illegal instruction",
  SIGBUS: "Bus error",
  SIGFPE: "Floating point exception",
  SIGTRAP: "Trace/breakpoint trap",
};

/** A compiler that dies without a word is known by the line that a shell would print for it. */
const silentDeath = ({ ending }: Trial, { steps }: Compile): Crash[] =>
  readCrashes(`sh: line 1: 1 ${SIGNAL_WORDS[ending]}      ${toShellCommand(steps)}`);

export const repeatedBy = (runner: Runner, compile: Compile, logs: Crash[], trial: Trial): Repeated => ({
  runner,
  toolchain: trial.toolchain,
  // It crashes without whatever was left out, so a pass on another release means something.
  compile: { ...compile, missing: [] },
  crashes: trial.crash ? [trial.crash, ...logs] : logs.length > 0 ? logs : silentDeath(trial, compile),
  trial,
});

/** A log may give only the first numbers of its version. */
export const isRelease = (version: string, logged: string | null): boolean =>
  startsWithNumbers(parseVersion(version)?.numbers ?? [], parseVersion(logged ?? "")?.numbers ?? []);

/** The compiler that crashed where this machine has it, and else every release, its version first. */
function candidates(own: Toolchain | null, releases: Toolchain[], logged: string | null): Toolchain[] {
  const isLogged = ({ version }: Toolchain): boolean => isRelease(version, logged);
  const same = releases.filter(isLogged);
  // A path may lead to another version on this machine than on the one that wrote the log.
  if (own && (logged === null || isLogged(own))) return [own];
  return same.length > 0 ? same : releases.toReversed();
}

function problemOf(compile: Compile, trial: Trial): string {
  const what = crashed(trial) ? `It crashes in another way. ${trial.reason}` : trial.reason;
  const cure = isAtALimit(trial) ? " To allow more, use --cpu-seconds, --memory-mb or --write-mb." : "";
  return `On ${trial.toolchain.version}, with ${compile.description}: ${what}${cure}`;
}

/** Finds a compile and a toolchain that give the crash, or says why there is none. */
export async function repeatCrash(
  runner: Runner,
  toolchains: Toolchains,
  found: CrashCase,
): Promise<Repetition> {
  const { crashes, compiles, program } = found;
  const problems = [...found.obstacles];
  // The crash may need the very flags that the searches would do better without.
  const withExact = (one: Compile): Compile[] =>
    one.exactStep ? [one, withSteps(one, one.exactStep)] : [one];
  for (const compile of compiles.flatMap(withExact)) {
    const tools = compile.steps.map(({ tool }) => tool);
    const isTyped = compile.typedProgram !== undefined;
    const own = program ? await toolchains.at(program, tools[0] ?? "", isTyped) : null;
    const releases = await toolchains.having(tools, own);
    if (releases.length === 0)
      problems.push(`This machine has no ${tools.join(" and ")}. Add one with: crashdex toolchain add DIR`);
    const usable = own && releases.includes(own) ? own : null;
    for (const toolchain of candidates(usable, releases, crashes[0]?.build.version ?? null)) {
      for (let tried = 1; tried <= TRIES; tried++) {
        const trial = await runner.run(toolchain, compile, crashes);
        if (trial.outcome === "same-crash") {
          const comparable = releases.filter(({ target }) => target === toolchain.target);
          return { repeated: repeatedBy(runner, compile, crashes, trial), releases: comparable };
        }
        if (tried < TRIES && trial.outcome !== "cannot-tell") continue;
        problems.push(problemOf(compile, trial));
        break;
      }
    }
  }
  return { problems: [...new Set(problems)] };
}
