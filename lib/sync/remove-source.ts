import type { Database } from "@/lib/db/client";
import { CrashdexError } from "@/lib/model/errors";
import { clearMirror } from "./mirror";

/** Stops syncing a source, and ends a sync that is under way. What it brought stays. */
export async function removeSource(db: Database, id: number): Promise<void> {
  const source = await db.source.findUnique({ where: { id }, select: { location: true } });
  if (!source) throw new CrashdexError("not-found", `There is no source ${id}.`);
  await db.source.deleteMany({ where: { id } });
  await clearMirror(source.location, { keep: false });
}
