import { type Diagnosing, type Invocation, withArgs } from "@/lib/compilers";
import type { DiagnosisFindings } from "@/lib/contract/findings";
import { crashed } from "@/lib/runs";
import type { Repeated } from "./repeat-crash";
import { compiled, type Trial } from "./runner";
import { tryStep } from "./vary";

export type FoundPass = Pick<DiagnosisFindings, "passAtFault" | "pipeline">;

export const NO_PASS: FoundPass = { passAtFault: null, pipeline: [] };

/** A large file runs hundreds of thousands of passes, and each prints a line. */
const LISTING = { outputMb: 64, writeMb: 256 };
const MOST_SHOWN = 400;

type ListedPass = { name: string; unit: string | undefined };

function readListing(output: string, line: RegExp): ListedPass[] {
  let unit: string | undefined;
  return output.split("\n").flatMap((text) => {
    const groups = line.exec(text.slice(0, 2_000))?.groups;
    // A loop with no name is in the function of the pass before it.
    unit = groups?.unit ?? unit;
    return groups?.name ? { name: groups.name, unit } : [];
  });
}

/** Finds the fewest optional passes with which the input still crashes. The last of them is at fault. */
export async function findPass(
  repeated: Repeated,
  step: Invocation,
  { passLimit }: Diagnosing,
): Promise<FoundPass> {
  if (!passLimit?.args(step, 0)) return NO_PASS;
  const upTo = (limit: number): Promise<Trial> =>
    tryStep(repeated, withArgs(step, ...(passLimit.args(step, limit) ?? [])), { limits: LISTING });
  const [all, none] = await Promise.all([upTo(-1), upTo(0)]);
  const passes = readListing(all.output, passLimit.line);
  if (!crashed(all) || !compiled(none) || passes.length === 0) return NO_PASS;

  let [good, bad, worst] = [0, passes.length, all];
  // Most often the pass that crashes is itself at fault, which one run shows.
  for (let limit = bad - 1; bad - good > 1; limit = Math.floor((good + bad) / 2)) {
    const trial = await upTo(limit);
    if (compiled(trial)) good = limit;
    else [bad, worst] = [limit, trial];
  }
  const fault = passes[bad - 1];
  // Skipping passes can bring out another bug.
  if (!fault || !crashed(worst) || worst.crash?.pass !== all.crash?.pass) return NO_PASS;
  const ran = passes.filter(({ unit }) => unit === fault.unit);
  const shown = ran.slice(Math.max(0, ran.indexOf(fault) - MOST_SHOWN / 2)).slice(0, MOST_SHOWN);
  return {
    passAtFault: fault.name,
    pipeline: shown.map((pass) => ({ name: pass.name, isAtFault: pass === fault })),
  };
}
