import { Prisma, type Database } from "@/lib/db/client";
import { storable } from "@/lib/db/storable";
import { filterCondition, filterTerm, typedForm, type ValueFilter } from "@/lib/search";
import { getAllFacets } from "./search/all-facets";
import { runIndexed } from "./search/run-indexed";
import { storedValues } from "./search/stored-values";

const SHOWN = 8;
const CONSIDERED = 200;

/** Values of a filter that begin as typed and that find a report: the commonest first, then the shortest. */
export async function completeValue(db: Database, name: ValueFilter, typed: string): Promise<string[]> {
  const start = typedForm(name, storable(typed));
  const common = ((await getAllFacets(db))[name === "file" ? "topfile" : name] ?? [])
    .map(({ value }) => value)
    .filter((value) => typedForm(name, value).startsWith(start));
  const others = typed || common.length === 0 ? await storedValues(db, start, CONSIDERED) : [];
  const byTerm = new Map<string, string>();
  for (const value of [...common, ...others.sort((a, b) => a.length - b.length)]) {
    if (!byTerm.has(filterTerm(name, value))) byTerm.set(filterTerm(name, value), value);
  }
  const values = [...byTerm.values()].slice(0, 4 * SHOWN);
  const found = await runIndexed<{ position: number }>(
    db,
    Prisma.sql`
      SELECT position::int FROM unnest(${values.map((value) => filterCondition(name, value))}::text[])
        WITH ORDINALITY AS asked(condition, position)
      WHERE (SELECT true FROM "SearchEntry" WHERE document @@ condition::tsquery LIMIT 1) LIMIT ${SHOWN}`,
  );
  return found.flatMap(({ position }) => values[position - 1] ?? []);
}
