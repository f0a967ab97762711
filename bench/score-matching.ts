// npx tsx bench/score-matching.ts [--misses] [--cross-validate] [--index N] SET...: scores
// matching on labelled lookups, without a database. docs/matching.md describes a set and the figures.
import path from "node:path";
import { parseArgs } from "node:util";
import { TUNING } from "@/lib/match/judge";
import { compareSet, type Case } from "./matching/compare-set";
import { crossValidate } from "./matching/cross-validate";
import { figuresOf, outcomeOf, type Outcome, precisionOf, rankCase } from "./matching/figures";
import { readAnalyzedSet } from "./matching/analyzed-set";

const { values: options, positionals: folders } = parseArgs({
  allowPositionals: true,
  options: {
    misses: { type: "boolean" },
    "cross-validate": { type: "boolean" },
    index: { type: "string" },
  },
});
if (folders.length === 0) throw new Error("Name at least one folder with a labelled set.");

function printMiss(one: Case): void {
  const { first, wrong, passed } = outcomeOf(one, TUNING).figures;
  if (first !== false && !wrong && !passed) return;
  const got = rankCase(one, TUNING)
    .slice(0, 3)
    .map(({ contender, verdict, points }) => `${contender.number} (${verdict}, ${points.toFixed(1)})`);
  console.log(
    `${one.query.id}: right ${one.query.right?.join(", ") ?? "none"}; got ${got.join(", ") || "nothing"}`,
  );
}

function printFigures(heading: string, outcomes: Outcome[][]): void {
  const table = (rowOf: (ofSet: Outcome[]) => unknown): void =>
    console.table(
      Object.fromEntries(
        folders.map((folder, index) => [path.basename(folder), rowOf(outcomes[index] ?? [])]),
      ),
    );
  console.log(heading);
  table(figuresOf);
  table(precisionOf);
}

const sets = folders.map((folder) => compareSet(readAnalyzedSet(folder), Number(options.index ?? Infinity)));
if (options.misses) sets.flat().forEach(printMiss);
printFigures(
  "With the constants in use",
  sets.map((cases) => cases.map((one) => outcomeOf(one, TUNING))),
);
if (options["cross-validate"]) printFigures("Cross-validated", crossValidate(sets));
