import type { Reader } from "@/lib/db/client";

/** How many profiles have each of these terms. */
export async function countTerms(db: Reader, terms: Iterable<number>): Promise<Map<number, number>> {
  // One row of JSON: thousands of rows would cost more in the driver than in the database.
  // The sub-select hides the terms from the planner, which would spend longer on each than a probe takes.
  const [row] = await db.$queryRaw<{ counts: [number, number][] | null }[]>`
    SELECT json_agg(ARRAY[hash, count]) AS counts FROM "Term" WHERE hash = ANY((SELECT ${`{${[...terms].join()}}`}::int[])::int[])`;
  return new Map(row?.counts);
}
