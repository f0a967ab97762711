import { FIXED_VALUES, filterText } from "@/lib/contract/filter-names";
import { Prisma, type Database } from "@/lib/db/client";
import { storable } from "@/lib/db/storable";
import {
  type Condition,
  emptyQuery,
  filterCondition,
  filterTerm,
  type Query,
  typedForm,
  type ValueFilter,
} from "@/lib/search";
import { countMatches } from "./search/count-matches";
import { runIndexed } from "./search/run-indexed";
import { storedValues } from "./search/stored-values";

const SHOWN = 8;
const CONSIDERED = 200;

/** The first few of the items whose condition finds a report. */
async function inUse<Item>(
  db: Database,
  items: Item[],
  conditionOf: (item: Item) => Condition,
): Promise<Item[]> {
  const found = await runIndexed<{ position: number }>(
    db,
    Prisma.sql`
      SELECT position::int FROM unnest(${items.map(conditionOf)}::text[]) WITH ORDINALITY AS asked(condition, position)
      WHERE (SELECT true FROM "SearchEntry" WHERE document @@ condition::tsquery LIMIT 1) LIMIT ${SHOWN}`,
  );
  return found.flatMap(({ position }) => items[position - 1] ?? []);
}

/** Values of a filter that begin as typed and that find a report: the commonest first, then the shortest. */
export async function completeValue(db: Database, name: ValueFilter, typed: string): Promise<string[]> {
  const start = typedForm(name, storable(typed));
  const { facets } = await countMatches(db, emptyQuery(), { withFacets: true });
  const common = (facets[name] ?? facets[`top${name}`] ?? [])
    .map(({ value }) => value)
    .filter((value) => typedForm(name, value).startsWith(start));
  const others = typed || common.length === 0 ? await storedValues(db, start, CONSIDERED) : [];
  const byTerm = new Map<string, string>();
  for (const value of [...common, ...others.sort((a, b) => a.length - b.length)]) {
    if (!byTerm.has(filterTerm(name, value))) byTerm.set(filterTerm(name, value), value);
  }
  return inUse(db, [...byTerm.values()].slice(0, 4 * SHOWN), (value) => filterCondition(name, value));
}

/** For a search that found nothing: a sentence on each filter value that no report has, with values that start alike. */
export async function nameUnknownValues(db: Database, query: Query): Promise<string[]> {
  const asked = query.values.filter(({ name }) => !(name in FIXED_VALUES)).slice(0, SHOWN);
  const known = asked.length > 0 ? await inUse(db, asked, ({ condition }) => condition) : [];
  const notes: string[] = [];
  for (const { name, value } of asked.filter((one) => !known.includes(one))) {
    let near = await completeValue(db, name, value);
    if (near.length === 0)
      near = await completeValue(db, name, value.slice(0, Math.max(3, value.length / 2)));
    const offers = near.slice(0, 3).map((one) => filterText(name, one));
    notes.push(`No report has ${name}:${value}.${offers.length > 0 ? ` Try ${offers.join(" or ")}.` : ""}`);
  }
  return notes;
}
