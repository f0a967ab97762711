import type { Database } from "@/lib/db/client";
import { tidyTables } from "@/lib/db/tidy";
import { writeLocked } from "@/lib/db/write-locked";
import { type DeriveOptions, deriveUnread } from "./derive-unread";
import { settle } from "./settle";
import { beginUpgrade, endUpgrade, markAllUnread, markUnread, needsUpgrade } from "./unread";

/**
 * Derives again what older rules made, and finishes what an interrupted run left. Returns how many reports were read.
 */
export async function catchUp(db: Database, options: DeriveOptions = {}): Promise<number> {
  const isUpgrade = await needsUpgrade(db);
  if (isUpgrade) await writeLocked(db, beginUpgrade);
  const reports = await deriveUnread(db, options);
  if (reports > 0) await tidyTables(db);
  if (options.signal?.aborted) return reports;
  await settle(db);
  if (isUpgrade) await writeLocked(db, endUpgrade);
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
