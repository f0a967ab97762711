import type { Readable } from "node:stream";
import { CrashdexError, messageOf } from "@/lib/model/errors";
import { Prisma, type Transaction } from "../client";
import type { Page, Row } from "./format";
import { openBackup } from "./read-backup";
import { type KeptTable, LARGE_TABLES } from "./tables";
import { upgradeRows } from "./upgrade-rows";

const NUMBERED_TABLES = ["Commit", "Decision", "Source"];

/** A public backup has no people and no buckets, so those that are here may stay. */
async function refuseUnlessEmpty(tx: Transaction, isPublic: boolean): Promise<void> {
  const counts = [
    await tx.copy.count(),
    await tx.commit.count(),
    await tx.decision.count(),
    await tx.source.count(),
  ];
  if (!isPublic) counts.push(await tx.user.count(), await tx.bucket.count());
  if (counts.every((count) => count === 0)) return;
  throw new CrashdexError(
    "conflict",
    "The database is not empty, and is left as it is. Point CRASHDEX_DATA at a new folder, or DATABASE_URL at a new database.",
  );
}

/** A large table's row may come twice, and the later one counts. Columns that it lacks take their defaults. */
async function insertRows(tx: Transaction, table: KeptTable, given: Row[]): Promise<void> {
  const key = LARGE_TABLES[table]?.key;
  const rows = key
    ? [...new Map(given.map((row) => [key.map((column) => row[column]).join("\n"), row])).values()]
    : given;
  const names = Object.keys(rows[0] ?? {}).map((name) => `"${name}"`);
  const [target, columns] = [Prisma.raw(`"${table}"`), Prisma.raw(names.join())];
  const onConflict = key
    ? `ON CONFLICT (${key.join()}) DO UPDATE SET (${names.join()}) = (${names.map((name) => `excluded.${name}`).join()})`
    : "";
  await tx.$executeRaw`
    INSERT INTO ${target} (${columns})
    SELECT ${columns} FROM json_populate_recordset(NULL::${target}, ${JSON.stringify(rows)}::json) ${Prisma.raw(onConflict)}`;
}

async function insertBatches(tx: Transaction, batches: AsyncIterable<Page>): Promise<void> {
  for await (const { table, rows } of batches) {
    await insertRows(tx, table, rows).catch((error: unknown) => {
      // Invalid `prisma.$executeRaw()` invocation: … Message: `invalid input syntax for type integer: "n/a"`
      const said = /Code: `(?:22|23|42)\w+`\. Message: `(.*)`/s.exec(messageOf(error))?.[1];
      throw said ? new Error(`A ${table} in the backup is damaged (${said}). Nothing was restored.`) : error;
    });
  }
}

export type RestoreOptions = {
  /** A full backup brings accounts, and sources that name this machine's folders. */
  refusesFull?: boolean;
  /** Sees the restored rows before anyone else does, and throws to refuse them all. */
  checkRows?: (tx: Transaction) => Promise<void>;
};

/** Fills an empty database with a backup's rows. Nothing is derived from them yet. */
export async function restoreRows(
  tx: Transaction,
  source: Readable,
  { refusesFull, checkRows }: RestoreOptions,
): Promise<void> {
  const { isPublic, migrations, batches } = await openBackup(source);
  if (refusesFull && !isPublic) {
    throw new CrashdexError(
      "forbidden",
      "This is a full backup, so whoever made it could sign in here. Nothing was restored. If it is your own, add --full.",
    );
  }
  await refuseUnlessEmpty(tx, isPublic);
  const insert = (): Promise<void> => insertBatches(tx, batches);
  await (migrations.pending.length > 0 ? upgradeRows(tx, migrations, insert) : insert());
  // A report that changed its key during the backup was saved under both.
  await tx.$executeRaw`DELETE FROM "Copy" WHERE slug IN (SELECT alias FROM "Alias")`;
  await tx.$executeRaw`DELETE FROM "Run" WHERE slug IN (SELECT alias FROM "Alias")`;
  await tx.source.updateMany({ data: { leaseHolder: null, leaseEndsAt: null } });
  await checkRows?.(tx);
  for (const table of NUMBERED_TABLES) {
    await tx.$executeRawUnsafe(
      `SELECT setval(pg_get_serial_sequence('"${table}"', 'id'), max(id)) FROM "${table}"`,
    );
  }
}
