import type pg from "pg";
import type { Figure } from "../support/measure";

/** The size of each part of a database, with its indexes. */
export async function measureDisk(pool: pg.Pool): Promise<Figure[]> {
  const { rows } = await pool.query<{ part: string; mb: number }>(`
    SELECT CASE
        WHEN relname = 'Copy' THEN 'the threads as imported'
        WHEN relname LIKE 'Search%' THEN 'the search index'
        WHEN relname IN ('Profile', 'Posting', 'Term') THEN 'the lookup index'
        WHEN relnamespace = current_schema()::regnamespace THEN 'other tables'
        ELSE 'PostgreSQL''s catalog' END AS part,
      (sum(pg_total_relation_size(oid)) / 1e6)::float AS mb
    FROM pg_class WHERE relkind = 'r' GROUP BY part ORDER BY mb DESC`);
  return rows.map(({ part, mb }) => ({ name: `Disk, ${part}`, value: `${mb.toFixed(0)} MB` }));
}
