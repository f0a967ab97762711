import { type Repeated, repeatedBy } from "../repeat-crash";
import type { Compile } from "../types";

/** The same crash from another compile, or null. A crash that is hard to tell must at least be in the same pass. */
export async function stillCrashes(from: Repeated, compile: Compile): Promise<Repeated | null> {
  const { runner, toolchain, crashes } = from;
  // Only the first log is the measure, so that a chain of near misses cannot lead to another crash.
  const original = crashes.slice(0, 1);
  const trial = await runner.run(toolchain, compile, original);
  const isInSamePass = (trial.crash?.pass ?? null) === (original[0]?.pass ?? null);
  const isSame = trial.outcome === "same-crash" && (!trial.isWeak || isInSamePass);
  return isSame ? { ...repeatedBy(runner, compile, [], trial), crashes } : null;
}

export async function firstThatCrashes(from: Repeated, compiles: Compile[]): Promise<Repeated | null> {
  for (const compile of compiles) {
    const found = await stillCrashes(from, compile);
    if (found) return found;
  }
  return null;
}
