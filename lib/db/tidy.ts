import type { Database } from "./client";

const GROWTH = 1.25;
const SLACK_PAGES = 8;
/** Cleaning an index reads all of it, so that waits until this share of a table's rows is dead. */
const MOST_DEAD = 0.2;

/**
 * Vacuums and analyzes each table that has grown by a quarter since the last time. PGlite never does so
 * itself, and PostgreSQL's autovacuum comes too late for the query plans of a running import.
 */
export async function tidyTables(db: Database): Promise<void> {
  const tables = await db.$queryRaw<{ name: string; isWorn: boolean }[]>`
    SELECT quote_ident(relname) AS name, pg_stat_get_dead_tuples(oid) > reltuples * ${MOST_DEAD}::float AS "isWorn"
    FROM pg_class WHERE relkind = 'r' AND relnamespace = current_schema()::regnamespace
      AND pg_relation_size(oid) / 8192 > relpages * ${GROWTH}::float + ${SLACK_PAGES}::int`;
  for (const { name, isWorn } of tables) {
    await db.$executeRawUnsafe(`VACUUM (ANALYZE, SKIP_LOCKED, INDEX_CLEANUP ${isWorn}) ${name}`);
  }
}
