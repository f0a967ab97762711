import type { Database } from "@/lib/db/client";
import { tidyTables } from "@/lib/db/tidy";
import { writeLocked } from "@/lib/db/write-locked";
import { type DeriveOptions, deriveUnread } from "./derive-unread";
import { settle } from "./settle";
import { hasOutdatedReports, markAllUnread, markUnread } from "./unread";

/**
 * Derives again what older rules made, and finishes what an interrupted run left. Each batch stands on its
 * own, so the data is readable throughout. Returns how many reports were read.
 */
export async function catchUp(db: Database, options: DeriveOptions = {}): Promise<number> {
  if (await hasOutdatedReports(db)) await writeLocked(db, markAllUnread);
  const reports = await deriveUnread(db, options);
  if (reports > 0) await tidyTables(db);
  if (!options.signal?.aborted) await settle(db);
  return reports;
}

/** Derives a few reports again from their copies. */
export async function rederive(db: Database, slugs: string[]): Promise<void> {
  await writeLocked(db, (tx) => markUnread(tx, slugs));
  await deriveUnread(db);
  await settle(db);
}

/** Rebuilds everything that is derived, from what was imported and decided. */
export async function reindex(db: Database, options: DeriveOptions = {}): Promise<number> {
  await writeLocked(db, markAllUnread);
  return catchUp(db, options);
}
