import type { Database } from "@/lib/db/client";
import { CrashdexError } from "@/lib/model/errors";

/** Asks the server to sync a source within seconds, whatever its schedule. */
export async function requestSync(db: Database, id: number): Promise<void> {
  const { count } = await db.source.updateMany({ where: { id }, data: { isRequested: true } });
  if (count === 0) throw new CrashdexError("not-found", `There is no source ${id}.`);
}
