// npx tsx bench/score-matching.ts [--misses] [--cross-validate] SET...: scores matching on labelled lookups,
// without a database. docs/matching.md describes a set and the figures.
import path from "node:path";
import { parseArgs } from "node:util";
import { judge, TUNING } from "@/lib/match/judge";
import { compareSet, type Case } from "./matching/compare-set";
import { crossValidate } from "./matching/cross-validate";
import { figuresOf, outcomeOf, type Outcome } from "./matching/figures";

const { values: options, positionals: folders } = parseArgs({
  allowPositionals: true,
  options: { misses: { type: "boolean" }, "cross-validate": { type: "boolean" } },
});
if (folders.length === 0)
  throw new Error("Name at least one folder with index.jsonl.gz and queries.jsonl.gz.");

function printMiss(one: Case): void {
  const { first, wrong } = outcomeOf(one, TUNING);
  if (first !== false && !wrong) return;
  const matches = one.itself ? judge(one.contenders, one.itself).slice(0, 3) : [];
  const got = matches.map(
    ({ contender, verdict, points }) => `${contender.number} (${verdict}, ${points.toFixed(1)})`,
  );
  console.log(
    `${one.query.id}: right ${one.query.right?.join(", ") ?? "none"}; got ${got.join(", ") || "nothing"}`,
  );
}

function printFigures(heading: string, outcomes: Outcome[][]): void {
  console.log(heading);
  console.table(
    Object.fromEntries(
      folders.map((folder, index) => [path.basename(folder), figuresOf(outcomes[index] ?? [])]),
    ),
  );
}

const sets = folders.map(compareSet);
if (options.misses) sets.flat().forEach(printMiss);
printFigures(
  "With the constants in use",
  sets.map((cases) => cases.map((one) => outcomeOf(one, TUNING))),
);
if (options["cross-validate"]) printFigures("Cross-validated", crossValidate(sets));
