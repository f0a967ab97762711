import type { Database } from "@/lib/db/client";

/** The filter values whose typed form, such as `tool:mlir-opt`, has this start. */
export async function storedValues(db: Database, start: string, limit: number): Promise<string[]> {
  const from = Buffer.from(start);
  // No byte of UTF-8 is 0xff.
  const to = Buffer.concat([from, Buffer.of(0xff)]);
  const rows = await db.$queryRaw<{ value: string }[]>`
    SELECT value FROM "SearchValue" WHERE typed >= ${from} AND typed < ${to} ORDER BY typed, value LIMIT ${limit}`;
  return rows.map(({ value }) => value);
}
