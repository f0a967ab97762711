import { type Diagnosing, diagnosingOf, type Invocation } from "@/lib/compilers";
import type { DiagnosisFindings } from "@/lib/contract/findings";
import type { Toolchain } from "@/lib/sandbox";
import type { Repeated } from "../repeat-crash";
import { compiled, type Trial } from "../runner";
import { type Compile, soleStep, withSteps } from "../types";
import { tryStep } from "../vary";
import { findReducers, type FoundReducer } from "./find-reducer";
import { runReducer } from "./run-reducer";
import { type Accept, dropFlags, dropPasses } from "./shorten-command";
import { firstThatCrashes, stillCrashes } from "./still-crashes";

export type ReduceOptions = {
  searchPath: string;
  /** Ends the reduction, which keeps its best so far. */
  signal: AbortSignal;
  onProgress(text: string): void;
};

/** `best` is null if no reducer made the input smaller. `notes` say why, or what is missing, a sentence each. */
export type Reduction = { best: Repeated | null; notes: string[] };

/** Results that failed the judge before an earlier one is taken. */
const RESULTS_KEPT = 8;

export const countLines = (bytes: Uint8Array | string): number =>
  Buffer.from(bytes).toString().trimEnd().split("\n").length;

export const inputOf = ({ files, input }: Compile): Buffer =>
  Buffer.from(files.find(({ name }) => name === input)?.bytes ?? "");

const withInput = (compile: Compile, bytes: Buffer): Compile => ({
  ...compile,
  files: compile.files.map((file) => (file.name === compile.input ? { ...file, bytes } : file)),
});

/** The crash from a simpler language than the source's, where it survives that. */
async function lower(
  from: Repeated,
  row: Diagnosing,
  { stage }: DiagnosisFindings,
): Promise<Repeated | null> {
  const step = soleStep(from.compile);
  const lowering = step && stage && row.lower?.(step, from.compile.input, stage);
  if (!lowering) return null;
  const written = await tryStep(from, lowering.write, { keepsOutput: true });
  if (!compiled(written)) return null;
  const { file, readers } = lowering;
  const lowered = {
    input: file,
    files: [{ name: file, bytes: written.stdout }],
    missing: [],
    description: file,
  };
  return firstThatCrashes(
    from,
    readers
      .filter(({ tool }) => tool in from.toolchain.programs)
      .map((reader) => ({ ...lowered, steps: [reader] })),
  );
}

async function accepts(from: Repeated, toolchain: Toolchain, check: Invocation): Promise<boolean> {
  return compiled(await from.runner.run(toolchain, withSteps(from.compile, check), [], { isQuick: true }));
}

/** A release that accepts the code, by which a smaller input is shown to be valid too. */
async function findChecker(from: Repeated, row: Diagnosing, releases: Trial[]): Promise<Toolchain | null> {
  const step = soleStep(from.compile);
  const check = step && row.check(step);
  if (!check) return null;
  for (const toolchain of [
    from.toolchain,
    ...releases
      .filter(compiled)
      .map((run) => run.toolchain)
      .reverse(),
  ])
    if (await accepts(from, toolchain, check)) return toolchain;
  return null;
}

/** `notes` name the reducers that are missing and would have helped. */
type ReductionStart = { start: Repeated; reducer: FoundReducer | undefined; notes: string[] };

/** The input that a reducer starts from, and the best reducer that this machine has for it. */
export async function startOfReduction(
  alone: Repeated,
  row: Diagnosing,
  findings: DiagnosisFindings,
  searchPath: string,
): Promise<ReductionStart> {
  const reducersOf = ({ toolchain, compile }: Repeated): ReturnType<typeof findReducers> =>
    findReducers(row, compile.input, { toolchain, tool: compile.steps[0]?.tool ?? "", searchPath });
  const lowered = await lower(alone, row, findings);
  // Text reducers do poorly on the simpler language, so it is taken only with its own.
  const start = lowered && reducersOf(lowered).found[0]?.isOfToolchain ? lowered : alone;
  const [reducer] = reducersOf(start).found;
  const notes = [...(lowered ? [lowered] : []), alone]
    .flatMap((choice) => reducersOf(choice).lacking.slice(0, 1))
    .filter(({ isOfToolchain }) => !reducer || (isOfToolchain && !reducer.isOfToolchain))
    .map(({ program, install }) => `${program} is missing. To get it: ${install}.`);
  return { start, reducer, notes: [...new Set(notes)] };
}

/** Makes the input and the command as small as they can be and still give this crash. */
export async function reduce(
  alone: Repeated,
  findings: DiagnosisFindings,
  releases: Trial[],
  { searchPath, signal, onProgress }: ReduceOptions,
): Promise<Reduction> {
  const row = diagnosingOf(alone.compile.steps[0]?.tool ?? "");
  if (!row) return { best: null, notes: [] };
  const { start, reducer, notes } = await startOfReduction(alone, row, findings, searchPath);
  if (!reducer) return { best: null, notes };

  const checker = findings.isValid === false ? null : await findChecker(start, row, releases);
  const checkOf = ({ compile }: Repeated): Invocation | null => {
    const step = soleStep(compile);
    return step && row.check(step);
  };
  async function acceptCompile(from: Repeated, compile: Compile): Promise<Repeated | null> {
    const found = await stillCrashes(from, compile);
    const check = found && checkOf(found);
    return !found || !check || !checker || (await accepts(found, checker, check)) ? found : null;
  }
  const accept: Accept = async (from, step) =>
    signal.aborted ? null : acceptCompile(from, withSteps(from.compile, step));

  async function shrink(from: Repeated, using: FoundReducer): Promise<Repeated | null> {
    const results: Buffer[] = [];
    const step = checkOf(from);
    const problem = await runReducer(from, {
      reducer: using,
      check: checker && step && { toolchain: checker, step },
      signal,
      onSmaller(text) {
        if (results.unshift(text) > RESULTS_KEPT) results.pop();
        onProgress(`${using.program}: ${countLines(text)} lines, from ${countLines(inputOf(from.compile))}`);
      },
    });
    if (problem) notes.push(problem);
    for (const text of results) {
      const found = await acceptCompile(from, withInput(from.compile, text));
      if (found) return found;
    }
    // A reducer that ends by itself with no result found the input as small as it can be.
    return results.length === 0 && !problem && !signal.aborted ? from : null;
  }

  const staying = [
    row.modeFlag,
    ...(row.targetFlag && findings.stage !== "front-end" ? [row.targetFlag] : []),
  ];
  onProgress("Dropping flags");
  let best = await dropFlags(start, staying, accept);
  onProgress(`${reducer.program}: ${countLines(inputOf(best.compile))} lines`);
  const shrunk = await shrink(best, reducer);
  if (!shrunk) return { best: null, notes: [...notes, `${reducer.program} found no smaller input.`] };
  onProgress("Dropping passes and flags");
  best = await dropFlags(await dropPasses(shrunk, row, accept), staying, accept);
  if (signal.aborted) notes.push("The reduction was stopped early. This is its best so far.");
  return { best, notes };
}
