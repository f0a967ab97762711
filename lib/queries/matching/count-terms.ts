import type { Reader } from "@/lib/db/client";

/** How many profiles have each of these terms. */
export async function countTerms(db: Reader, terms: Iterable<number>): Promise<Map<number, number>> {
  // One row of JSON: thousands of rows would cost more in the driver than in the database.
  const [row] = await db.$queryRaw<{ counts: [number, number][] | null }[]>`
    SELECT json_agg(ARRAY[hash, count]) AS counts FROM "Term" WHERE hash = ANY(${`{${[...terms].join()}}`}::int[])`;
  return new Map(row?.counts);
}
