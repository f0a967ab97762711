import { createInterface } from "node:readline";
import { pipeline, type Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { messageOf } from "@/lib/model/errors";
import { readMigrations } from "../migrate";
import { entrySchema, headerSchema, type KeptTable, type Row } from "./format";

const BATCH_CHARACTERS = 2_000_000;

async function* jsonLines(source: Readable): AsyncIterable<{ value: unknown; length: number }> {
  try {
    // The last stream is given any error, and throws it here.
    const input = pipeline(source, createGunzip(), () => undefined);
    for await (const line of createInterface({ input }))
      yield { value: JSON.parse(line), length: line.length };
  } catch (error) {
    throw new Error(`This is not a whole Crashdex backup (${messageOf(error)}). Nothing was restored.`);
  }
}

function checkHeader(value: unknown): void {
  const header = headerSchema.safeParse(value);
  if (!header.success) throw new Error("This is not a Crashdex backup. For reports, use `crashdex import`.");
  const known = new Set(readMigrations().map(({ name }) => name));
  if (header.data.migrations.some((name) => !known.has(name))) {
    throw new Error("The backup was made by a newer release of Crashdex. Upgrade Crashdex to restore it.");
  }
}

/** A backup's rows, in batches of one table. Throws if it is cut short, so read it inside the transaction. */
export async function* readBackup(source: Readable): AsyncIterable<{ table: KeptTable; rows: Row[] }> {
  let batch: { table: KeptTable; rows: Row[]; length: number } | undefined;
  let lines = 0;
  let isWhole = false;
  for await (const { value, length } of jsonLines(source)) {
    if (lines++ === 0) {
      checkHeader(value);
      continue;
    }
    const entry = entrySchema.safeParse(value).data;
    if (!entry) throw new Error(`Line ${lines} of the backup is damaged. Nothing was restored.`);
    isWhole = "end" in entry;
    if (batch && ("end" in entry || entry.table !== batch.table || batch.length > BATCH_CHARACTERS)) {
      yield batch;
      batch = undefined;
    }
    if ("end" in entry) continue;
    batch ??= { table: entry.table, rows: [], length: 0 };
    batch.rows.push(entry.row);
    batch.length += length;
  }
  if (!isWhole) throw new Error("The backup is cut short. Nothing was restored.");
}
