import { type Diagnosing, type Invocation, withArgs } from "@/lib/compilers";
import type { DiagnosisFindings, Workaround } from "@/lib/contract/findings";
import { splitArgs } from "@/lib/reproduce";
import type { Repeated } from "./repeat-crash";
import { compiled } from "./runner";
import { placeOf, tryStep } from "./vary";

/** The frames below these are the pass managers', and say nothing of the cause. */
const TELLING_FRAMES = 8;
const MOST_SWITCHES_OFFERED = 3;

/** Twice, since a crash may depend on chance. */
const compiles = async (repeated: Repeated, step: Invocation): Promise<boolean> =>
  compiled(await tryStep(repeated, step)) && compiled(await tryStep(repeated, step));

async function filterAsync<T>(items: T[], test: (item: T) => Promise<boolean>): Promise<T[]> {
  const passed = await Promise.all(items.map(test));
  return items.filter((_, index) => passed[index]);
}

/** The flags that make the command compile when they are added, and those that do when they are dropped. */
export async function findWorkarounds(
  repeated: Repeated,
  step: Invocation,
  row: Diagnosing,
  { stage, passAtFault }: Pick<DiagnosisFindings, "stage" | "passAtFault">,
): Promise<Pick<DiagnosisFindings, "workarounds" | "removals">> {
  const works = ({ flags }: Workaround): Promise<boolean> => compiles(repeated, withArgs(step, ...flags));

  async function highestLevel(): Promise<Workaround[]> {
    for (const level of row.lowerLevels(step)) if (await works(level)) return [level];
    return [];
  }

  async function switches(level: Promise<Workaround[]>): Promise<Workaround[]> {
    const place = placeOf(repeated);
    const clues = [passAtFault, place.pass, ...place.functions.slice(0, TELLING_FRAMES)].join("\n");
    const all = row.switches(step, place, passAtFault);
    const likely = all.filter(({ clue }) => clue.test(clues));
    const found = await filterAsync(likely, works);
    // The others are many, and worth their time only where less optimizing is known to help.
    const triesRest = found.length === 0 && stage !== "front-end" && (await level).length > 0;
    const rest = triesRest ? all.filter((one) => !likely.includes(one)) : [];
    return [...found, ...(await filterAsync(rest, works))].slice(0, MOST_SWITCHES_OFFERED);
  }

  const units = splitArgs(step);
  const removals = filterAsync(
    units.filter(({ words }) => row.removableFlag.test(words.join(" "))),
    (unit) =>
      compiles(repeated, { ...step, args: units.flatMap((other) => (other === unit ? [] : other.words)) }),
  );
  const level = highestLevel();
  const [added, lower, dropped] = await Promise.all([switches(level), level, removals]);
  return {
    workarounds: [...added, ...lower].map(({ flags, cost }) => ({ flags, cost })),
    removals: dropped.map(({ words }) => words),
  };
}
