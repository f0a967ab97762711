import type { Database } from "@/lib/db/client";
import { connect, type OnWait } from "@/lib/db/connect";
import { isBeingWritten } from "@/lib/db/write-locked";
import type { DeriveOptions } from "@/lib/ingest/derive-unread";
import { catchUp } from "@/lib/ingest/reindex";
import { settings } from "@/lib/settings";
import { onFinish } from "./finish";
import { progress, warn } from "./output";

let hasWarned = false;

function warnOnce(notice: string): void {
  if (!hasWarned) warn(notice);
  hasWarned = true;
}

/** How a command shows that reports are being read again. */
export const SHOW_READING: DeriveOptions = {
  onProgress: (reports) => progress(`Reading stored reports again: ${reports}`),
  onSetAside: (slug, problem) => warn(`Set aside, since it could not be read: ${slug}: ${problem}`),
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
  // A process that is writing finishes that work itself, and a command that only reads must not wait for it.
  if (!(await isBeingWritten(db))) await catchUp(db, SHOW_READING);
  return db;
}
