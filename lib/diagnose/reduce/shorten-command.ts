import { type Diagnosing, type Invocation, withArgs } from "@/lib/compilers";
import { leavesOf, type Pass, passesInCommand } from "@/lib/crash";
import { splitArgs, toShellCommand, withPasses } from "@/lib/reproduce";
import type { Repeated } from "../repeat-crash";
import { compiled } from "../runner";
import { soleStep } from "../types";
import { tryStep } from "../vary";

/** Gives the crash from another compile, if that is as good as this one. */
export type Accept = (from: Repeated, step: Invocation) => Promise<Repeated | null>;

/** Drops halves, then quarters, and at last single items, wherever `holds` allows it. */
async function dropNeedless<T>(items: T[], holds: (kept: T[]) => Promise<boolean>): Promise<void> {
  let kept = items;
  for (let size = Math.ceil(kept.length / 2); size >= 1; size = size === 1 ? 0 : Math.ceil(size / 2)) {
    for (let end = kept.length; end > 0; end -= size) {
      const fewer = kept.toSpliced(Math.max(0, end - size), Math.min(size, end));
      if (await holds(fewer)) kept = fewer;
    }
  }
}

async function shorten<T>(
  from: Repeated,
  items: T[],
  toStep: (kept: T[]) => Invocation,
  accept: Accept,
): Promise<Repeated> {
  let best = from;
  await dropNeedless(items, async (kept) => {
    const found = await accept(best, toStep(kept));
    best = found ?? best;
    return found !== null;
  });
  return best;
}

/** `staying` match the flags that stay, whether or not the crash needs them on this machine. */
export function dropFlags(from: Repeated, staying: RegExp[], accept: Accept): Promise<Repeated> | Repeated {
  const step = soleStep(from.compile);
  if (!step) return from;
  const units = splitArgs(step);
  const optional = units.filter(
    ({ role, words }) => role !== "input" && !staying.some((flag) => flag.test(words[0] ?? "")),
  );
  const toStep = (kept: typeof units): Invocation => ({
    ...step,
    args: units.flatMap((unit) => (optional.includes(unit) && !kept.includes(unit) ? [] : unit.words)),
  });
  return shorten(from, optional, toStep, accept);
}

function pruned(passes: Pass[], kept: Pass[]): Pass[] {
  return passes.flatMap((pass) => {
    const children = pruned(pass.children, kept);
    return kept.includes(pass) || children.length > 0 ? { ...pass, children } : [];
  });
}

/** `default<O2>` stands for a hundred passes, of which the crash needs one or two. */
async function spellOutPasses(from: Repeated, step: Invocation, row: Diagnosing): Promise<Pass[]> {
  const flags = row.printPipelineArgs?.(step);
  const printed = flags && (await tryStep(from, withArgs(step, ...flags), { keepsOutput: true }));
  const args = printed && compiled(printed) ? [`-passes=${printed.stdout.toString().trim()}`] : step.args;
  return passesInCommand(toShellCommand([{ ...step, args }]));
}

export async function dropPasses(from: Repeated, row: Diagnosing, accept: Accept): Promise<Repeated> {
  const step = soleStep(from.compile);
  if (!step || passesInCommand(toShellCommand([step])).length === 0) return from;
  const passes = await spellOutPasses(from, step, row);
  return shorten(from, leavesOf(passes), (kept) => withPasses(step, pruned(passes, kept)), accept);
}
