import { readFileSync } from "node:fs";
import path from "node:path";
import { diagnosingOf, type Invocation, withArgs } from "@/lib/compilers";
import { splitArgs } from "@/lib/reproduce";
import type { Repeated } from "../repeat-crash";
import { type Compile, soleStep } from "../types";
import { tryStep } from "../vary";
import { firstThatCrashes } from "./still-crashes";

const MACRO = /^-[DU]/;

/** The step on a copy of its input, without and then with its macros, which may hold what is private. */
function onText(step: Invocation, input: string, bytes: Uint8Array | string): Compile[] {
  const kept = splitArgs(step).filter(({ role }) => role === "kept" || role === "writes");
  const plain = kept.filter(({ words }) => !MACRO.test(words[0] ?? ""));
  return (plain.length < kept.length ? [plain, kept] : [kept]).map((units) => ({
    steps: [{ ...step, args: [...units.flatMap(({ words }) => words), input] }],
    input,
    files: [{ name: input, bytes }],
    missing: [],
    description: input,
  }));
}

/** The crash from one file that needs none of the user's others: the source alone, or else with its headers in it. */
export async function standAlone(from: Repeated): Promise<Repeated | null> {
  const { input, files, inPlace } = from.compile;
  const step = soleStep(from.compile);
  const [file, other] = files;
  if (!step || other) return from;
  const name = `repro${path.extname(input)}`;
  if (inPlace) {
    const source = readFileSync(path.resolve(inPlace.folder, input));
    const alone = await firstThatCrashes(from, onText(step, name, source));
    if (alone) return alone;
  }
  // A file that has no headers to bring in is better as it was written.
  const mayInclude = inPlace || /^\s*#\s*include/m.test(Buffer.from(file?.bytes ?? "").toString());
  for (const flags of mayInclude ? (diagnosingOf(step.tool)?.preprocessArgs ?? []) : []) {
    const { stdout } = await tryStep(from, withArgs(step, ...flags), { keepsOutput: true });
    const whole = await firstThatCrashes(from, onText(step, name, stdout));
    if (whole) return whole;
  }
  return file ? ((await firstThatCrashes(from, onText(step, name, file.bytes))) ?? from) : null;
}
