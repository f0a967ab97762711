import { readFileSync } from "node:fs";
import path from "node:path";
import { gunzipSync } from "node:zlib";

export type IndexedReport = { number: number; title: string; body: string };

/** `right` names the reports of the same bug, `different` those with another fix, `ignore` the query's own. */
export type Query = {
  id: string;
  kind: string;
  text: string;
  right?: number[];
  different?: number[];
  ignore?: number;
};

export type Round = { leftOut: Set<number>; queries: Query[] };

const ROUNDS = 5;

export function readLines<T>(file: string): T[] {
  const lines = gunzipSync(readFileSync(file)).toString().split("\n");
  return lines.filter(Boolean).map((line) => JSON.parse(line) as T);
}

/** Splits the queries so that none meets the report that it was cut from, and each keeps a right answer. */
function splitRounds(queries: Query[]): Round[] {
  const rounds = Array.from({ length: ROUNDS }, () => ({
    leftOut: new Set<number>(),
    needed: new Set<number>(),
    queries: [] as Query[],
  }));
  for (const query of queries) {
    const own = query.ignore;
    if (own === undefined) continue;
    const answers = (query.right ?? []).filter((number) => number !== own).sort((a, b) => a - b);
    const [round] = rounds
      .filter(
        ({ needed, leftOut }) =>
          !needed.has(own) && !(answers.length > 0 && answers.every((n) => leftOut.has(n))),
      )
      .sort(
        (a, b) =>
          Number(b.leftOut.has(own)) - Number(a.leftOut.has(own)) || a.queries.length - b.queries.length,
      );
    if (!round) throw new Error(`No round can take ${query.id}.`);
    round.leftOut.add(own);
    const kept = answers.find((number) => !round.leftOut.has(number));
    if (kept !== undefined) round.needed.add(kept);
    round.queries.push(query);
  }
  return [{ leftOut: new Set(), queries: queries.filter(({ ignore }) => ignore === undefined) }, ...rounds];
}

/** Reads a folder with `index.jsonl.gz` and `queries.jsonl.gz`. */
export function readLabelledSet(folder: string): { reports: IndexedReport[]; rounds: Round[] } {
  return {
    reports: readLines(path.join(folder, "index.jsonl.gz")),
    rounds: splitRounds(readLines(path.join(folder, "queries.jsonl.gz"))),
  };
}
