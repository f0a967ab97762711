import { createHash, randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import type pg from "pg";
import { CrashdexError } from "@/lib/model/errors";
import { PACKAGE_ROOT } from "@/lib/package-root";

export type Migration = { name: string; sql: string; checksum: string };

export const MIGRATIONS_FOLDER = path.join(PACKAGE_ROOT, "prisma", "migrations");

// The lock and the table are those of `prisma migrate`, so that it agrees with what is done here.
const MIGRATION_LOCK = 72707369;
const CREATE_HISTORY = `CREATE TABLE IF NOT EXISTS _prisma_migrations (
  id varchar(36) PRIMARY KEY, checksum varchar(64) NOT NULL, finished_at timestamptz,
  migration_name varchar(255) NOT NULL, logs text, rolled_back_at timestamptz,
  started_at timestamptz NOT NULL DEFAULT now(), applied_steps_count integer NOT NULL DEFAULT 0)`;

export function readMigrations(): Migration[] {
  const folders = readdirSync(MIGRATIONS_FOLDER, { withFileTypes: true }).filter((e) => e.isDirectory());
  return folders
    .map((folder) => folder.name)
    .sort()
    .map((name) => {
      const sql = readFileSync(path.join(MIGRATIONS_FOLDER, name, "migration.sql"), "utf8");
      return { name, sql, checksum: createHash("sha256").update(sql).digest("hex") };
    });
}

async function pendingMigrations(client: pg.ClientBase, migrations: Migration[]): Promise<Migration[]> {
  const { rows } = await client.query<{ name: string; checksum: string }>(
    "SELECT migration_name AS name, checksum FROM _prisma_migrations WHERE finished_at IS NOT NULL",
  );
  const unknown = rows.find((row) => !migrations.some((known) => known.checksum === row.checksum));
  if (unknown) {
    throw new CrashdexError(
      "unavailable",
      `The database was written by a newer release of Crashdex (migration ${unknown.name}), ` +
        "and is left untouched. Upgrade Crashdex to open it.",
    );
  }
  return migrations.filter((known) => !rows.some((row) => row.checksum === known.checksum));
}

/** Brings the schema up to date, all or nothing. */
export async function migrate(pool: pg.Pool, migrations = readMigrations()): Promise<void> {
  const client = await pool.connect();
  try {
    await client.query(`BEGIN; SELECT pg_advisory_xact_lock(${MIGRATION_LOCK}); ${CREATE_HISTORY}`);
    for (const { name, sql, checksum } of await pendingMigrations(client, migrations)) {
      await client.query(sql);
      await client.query(
        `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
         VALUES ($1, $2, $3, now(), 1)`,
        [randomUUID(), checksum, name],
      );
    }
    await client.query("COMMIT");
    client.release();
  } catch (error) {
    // Dropping the connection rolls the transaction back.
    client.release(true);
    throw error;
  }
}
