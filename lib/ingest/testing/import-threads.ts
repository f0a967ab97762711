import type { Database } from "@/lib/db/client";
import type { Thread } from "@/lib/model/thread";
import { importItems } from "../import-items";

export function importThreads(db: Database, ...threads: Thread[]) {
  return importItems(
    db,
    threads.map((thread) => ({ type: "thread" as const, thread })),
  );
}
