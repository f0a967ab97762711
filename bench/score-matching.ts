// npx tsx bench/score-matching.ts [--misses] [--cross-validate] [--leave-out] [--index N] SET...: scores
// matching on labelled lookups, without a database. docs/matching.md describes a set and the figures.
import path from "node:path";
import { parseArgs } from "node:util";
import { METHOD, type Method } from "@/lib/match/judge";
import { compareSet, type Case } from "./matching/compare-set";
import { crossValidate } from "./matching/cross-validate";
import { figuresOf, outcomeOf, type ScoredQuery, precisionOf, rankCase } from "./matching/figures";
import { readAnalyzedSet } from "./matching/analyzed-set";

const { values: options, positionals: folders } = parseArgs({
  allowPositionals: true,
  options: {
    misses: { type: "boolean" },
    "cross-validate": { type: "boolean" },
    "leave-out": { type: "boolean" },
    index: { type: "string" },
  },
});
if (folders.length === 0) throw new Error("Name at least one folder with a labelled set.");

function printMiss(one: Case): void {
  const { first, wrong, passed } = outcomeOf(one, METHOD).figures;
  if (first !== false && !wrong && !passed) return;
  const got = rankCase(one, METHOD)
    .slice(0, 3)
    .map(({ contender, verdict, points }) => `${contender.number} (${verdict}, ${points.toFixed(1)})`);
  console.log(
    `${one.query.id}: right ${one.query.right?.join(", ") ?? "none"}; got ${got.join(", ") || "nothing"}`,
  );
}

const sets = folders.map((folder) => ({
  name: path.basename(folder),
  cases: compareSet(readAnalyzedSet(folder), Number(options.index ?? Infinity)),
}));
const cases = sets.flatMap((set) => set.cases);

function printTable(
  heading: string,
  methodFor: (one: Case) => Method,
  rowOf: (queries: ScoredQuery[]) => unknown = figuresOf,
): void {
  const rows = sets.map((set) => [set.name, rowOf(set.cases.map((one) => outcomeOf(one, methodFor(one))))]);
  console.log(heading);
  console.table(Object.fromEntries(rows));
}

if (options.misses) cases.forEach(printMiss);
printTable("With the constants in use", () => METHOD);
printTable("How often each verdict is right", () => METHOD, precisionOf);

const methodFor = options["cross-validate"] ? crossValidate(cases) : (): Method => METHOD;
if (options["cross-validate"]) printTable("Cross-validated", methodFor);
for (const left of options["leave-out"] ? METHOD.rules : []) {
  const rules = METHOD.rules.filter((rule) => rule !== left);
  printTable(`Without “${left.name}”`, (one) => ({ ...methodFor(one), rules }));
}
