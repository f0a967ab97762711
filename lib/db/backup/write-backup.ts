import type { Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { type Database, Prisma, type Reader } from "../client";
import { readMigrations } from "../migrate";
import {
  type BackupCounts,
  type KeptTable,
  LARGE_TABLES,
  type Row,
  SMALL_TABLES,
  toBackupCounts,
} from "./format";

type Page = { table: KeptTable; rows: Row[] };

async function selectRows(reader: Reader, table: KeptTable, rest = Prisma.empty): Promise<Page> {
  const found = await reader.$queryRaw<{ json: string }[]>`
    SELECT row_to_json(t)::text AS json FROM ${Prisma.raw(`"${table}"`)} t ${rest}`;
  return { table, rows: found.map(({ json }) => JSON.parse(json) as Row) };
}

async function* pagesOf(db: Database, table: keyof typeof LARGE_TABLES): AsyncIterable<Page> {
  const { key, rowsAPage } = LARGE_TABLES[table];
  const columns = Prisma.raw(key.join());
  let after = Prisma.empty;
  for (;;) {
    const page = await selectRows(db, table, Prisma.sql`${after} ORDER BY ${columns} LIMIT ${rowsAPage}`);
    const last = page.rows.at(-1);
    if (!last) return;
    yield page;
    after = Prisma.sql`WHERE (${columns}) > (${Prisma.join(key.map((column) => last[column]))})`;
  }
}

/**
 * One long transaction would stall an embedded database's server. So the large tables are read in pages,
 * and one short snapshot then adds the small tables and the rows that were written in the meantime.
 */
async function* keptRows(db: Database): AsyncIterable<Page> {
  const [start] = await db.$queryRaw<
    { id: string }[]
  >`SELECT pg_snapshot_xmin(pg_current_snapshot())::xid::text AS id`;
  const large = Object.keys(LARGE_TABLES) as (keyof typeof LARGE_TABLES)[];
  for (const table of large) yield* pagesOf(db, table);
  const writtenSince = Prisma.sql`WHERE age(xmin) <= age(${start?.id}::text::xid)`;
  yield* await db.$transaction(
    async (tx) => {
      const pages: Page[] = [];
      for (const table of large) pages.push(await selectRows(tx, table, writtenSince));
      for (const table of SMALL_TABLES) pages.push(await selectRows(tx, table));
      return pages;
    },
    { isolationLevel: "RepeatableRead" },
  );
}

/** JSON leaves these two as they are, and Node's readline ends a line at them. */
function toLine(value: unknown): string {
  return `${JSON.stringify(value).replaceAll("\u2028", "\\u2028").replaceAll("\u2029", "\\u2029")}\n`;
}

export async function writeBackup(db: Database, destination: Writable): Promise<BackupCounts> {
  const counts = new Map<KeptTable, number>();
  async function* lines(): AsyncIterable<string> {
    yield toLine({ crashdex: "backup", migrations: readMigrations().map(({ name }) => name) });
    for await (const { table, rows } of keptRows(db)) {
      counts.set(table, (counts.get(table) ?? 0) + rows.length);
      yield rows.map((row) => toLine({ table, row })).join("");
    }
    yield toLine({ end: true });
  }
  await pipeline(lines(), createGzip(), destination);
  return toBackupCounts(counts);
}
