import type pg from "pg";
import { createPool } from "@/lib/db/connect";
import { migrate } from "@/lib/db/migrate";
import type { TestPlace } from "@/lib/db/testing/place";
import { timed } from "../support/measure";
import { withScratchDatabase } from "../support/scratch";

const STATEMENTS_A_THOUSAND_REPORTS = 10;

/** Each table after those that it refers to. */
async function filledTables(pool: pg.Pool): Promise<{ name: string; pages: number }[]> {
  const { rows } = await pool.query<{ name: string; pages: number }>(`
    WITH RECURSIVE depth(oid, level) AS (
      SELECT oid, 0 FROM pg_class WHERE relkind = 'r' AND relnamespace = 'public'::regnamespace
      UNION SELECT conrelid, level + 1 FROM pg_constraint JOIN depth ON confrelid = depth.oid)
    SELECT oid::regclass::text AS name, (pg_relation_size(oid) / 8192)::int AS pages FROM depth
    WHERE oid <> '_prisma_migrations'::regclass GROUP BY oid ORDER BY max(level)`);
  return rows.filter(({ pages }) => pages > 0);
}

/**
 * The time to insert every row of `source` into an empty database with the same indexes, in stored order,
 * about a hundred reports' rows a statement. Reading them is not counted.
 */
export function timePlainInserts(source: TestPlace, reports: number): Promise<number> {
  return withScratchDatabase(async (place) => {
    const [from, into] = [createPool(source), createPool(place)];
    await migrate(into);
    let total = 0;
    for (const { name, pages } of await filledTables(from)) {
      const step = Math.ceil(pages / ((reports / 1_000) * STATEMENTS_A_THOUSAND_REPORTS));
      for (let page = 0; page < pages; page += step) {
        const { rows } = await from.query<{ batch: string | null }>(
          `SELECT json_agg(t)::text AS batch FROM ${name} t WHERE ctid >= '(${page},0)' AND ctid < '(${page + step},0)'`,
        );
        const insert = `INSERT INTO ${name} SELECT * FROM json_populate_recordset(NULL::${name}, $1)`;
        total += (await timed(() => into.query(insert, [rows[0]?.batch]))).ms;
      }
    }
    await Promise.all([from.end(), into.end()]);
    return total;
  });
}
