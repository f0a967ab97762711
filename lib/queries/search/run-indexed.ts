import type { Database, Prisma } from "@/lib/db/client";

/**
 * Runs a query that must start from an index. Left to itself the planner scans the table for a word that it thinks
 * common, and unpacks every entry on the way: seconds, which PGlite cannot time out. The memory keeps the index's
 * bitmap exact, since a lossy one unpacks entries too.
 */
export async function runIndexed<Row>(db: Database, sql: Prisma.Sql): Promise<Row[]> {
  const [, rows] = await db.$transaction([
    db.$executeRaw`
      SELECT set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true),
        set_config('work_mem', '32MB', true)`,
    db.$queryRaw<Row[]>(sql),
  ]);
  return rows;
}
