import type { Database } from "@/lib/db/client";
import { connect } from "@/lib/db/connect";
import { catchUp } from "@/lib/ingest/reindex";
import { settings } from "@/lib/settings";
import { onFinish } from "./finish";
import { progress } from "./output";

/** The database as it is, closed when the command ends. */
export async function connectDatabase(): Promise<Database> {
  progress("Opening the database…");
  const db = await connect(settings());
  onFinish(() => db.$disconnect());
  progress("");
  return db;
}

/** The database, with whatever older rules or an interrupted run left behind brought up to date. */
export async function openDatabase(): Promise<Database> {
  const db = await connectDatabase();
  await catchUp(db, {
    onProgress: (reports) => progress(`Reading reports again with newer rules: ${reports}`),
  });
  return db;
}
