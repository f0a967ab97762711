import { statfs } from "node:fs/promises";
import { CrashdexError } from "@/lib/model/errors";
import { megabytes } from "@/lib/model/limits";
import type { Database } from "./client";
import type { DatabasePlace } from "./connect";
import { explainOutage } from "./outage";

/** Room for the next few 16 MB segments of the write-ahead log. */
const LEAST_FREE_BYTES = 48 * 1024 * 1024;
const PATIENCE_MS = 10_000;

/** Throws unless the database answers and has room to write. */
export async function checkHealth(db: Database, place: DatabasePlace): Promise<void> {
  if (!place.DATABASE_URL) {
    const { bavail, bsize } = await statfs(place.CRASHDEX_DATA);
    if (bavail * bsize < LEAST_FREE_BYTES) {
      throw new CrashdexError(
        "unavailable",
        `The disk is full: less than ${megabytes(LEAST_FREE_BYTES)} is free.`,
      );
    }
  }
  // With so little memory the rows spill to a file, which fails if the database server's disk is full.
  await db
    .$transaction(
      async (tx) => {
        await tx.$executeRaw`SET LOCAL work_mem = '64kB'`;
        await tx.$executeRaw`SELECT count(*) FROM generate_series(1, 20000)`;
      },
      { maxWait: PATIENCE_MS, timeout: PATIENCE_MS },
    )
    .catch((error: unknown) => {
      throw (
        explainOutage(error) ??
        new CrashdexError("unavailable", "The database does not answer.", { cause: error })
      );
    });
}
