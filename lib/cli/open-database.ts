import type { Database } from "@/lib/db/client";
import { connect, type OnWait } from "@/lib/db/connect";
import { isBeingWritten } from "@/lib/db/write-locked";
import type { DeriveOptions } from "@/lib/ingest/derive-unread";
import { catchUp } from "@/lib/ingest/reindex";
import { needsUpgrade } from "@/lib/ingest/unread";
import { settings } from "@/lib/settings";
import { onFinish } from "./finish";
import { progress, warn } from "./output";

let hasWarned = false;

function warnOnce(notice: string): void {
  if (!hasWarned) warn(notice);
  hasWarned = true;
}

/** How a command shows that reports are being read again. */
const SHOW_READING: DeriveOptions = {
  onProgress: (reports) => progress(`Reading stored reports: ${reports}`),
  onSetAside: (slug, problem) => warn(`Set aside, since it could not be read: ${slug}: ${problem}`),
};

/** For a command whose whole task is that reading. */
export const FAIL_ON_SET_ASIDE: DeriveOptions = {
  ...SHOW_READING,
  onSetAside(slug, problem) {
    SHOW_READING.onSetAside?.(slug, problem);
    process.exitCode = 1;
  },
};

/** The database as it is, closed when the command ends. */
export async function connectDatabase(onWait: OnWait = warnOnce): Promise<Database> {
  progress("Opening the database…");
  const db = await connect(settings(), onWait);
  onFinish(() => db.$disconnect());
  progress("");
  return db;
}

/** The database, with whatever older rules or an interrupted run left behind brought up to date. */
export async function openDatabase(): Promise<Database> {
  const db = await connectDatabase();
  const isUpgrade = await needsUpgrade(db);
  if (isUpgrade) warn("Upgrading: the stored reports are read again with this release's rules, once.");
  // Otherwise a process that is writing finishes the work itself, and a command that only reads must not wait for it.
  if (isUpgrade || !(await isBeingWritten(db))) await catchUp(db, SHOW_READING);
  return db;
}
