import type { Database, Transaction } from "@/lib/db/client";
import { tidyTables } from "@/lib/db/tidy";
import { writeLocked } from "@/lib/db/write-locked";
import { RULES_VERSION } from "@/lib/signature";
import { deletedSlugs } from "@/lib/store/active-decisions";
import { loadThreads } from "@/lib/store/load-threads";
import { reindexHistory } from "./history/reindex-history";
import { removeReports } from "./remove-reports";
import { settle } from "./settle";
import { storeReports } from "./store-reports";

type Options = { onProgress?: (reports: number) => void; signal?: AbortSignal };

const REPORTS_A_TRANSACTION = 50;
const TIDY_EVERY = 1_000;

function deriveFromCopies(db: Database, slugs: string[]): Promise<void> {
  return writeLocked(db, async (tx) => {
    const deleted = await deletedSlugs(tx, slugs);
    const threads = await loadThreads(
      tx,
      slugs.filter((slug) => !deleted.has(slug)),
    );
    await storeReports(tx, threads);
    await removeReports(
      tx,
      slugs.filter((slug) => !threads.has(slug)),
      { keepCopies: true },
    );
  });
}

/** Derives a few reports again from their copies. */
export async function rederive(db: Database, slugs: string[]): Promise<void> {
  await deriveFromCopies(db, slugs);
  await settle(db);
}

/**
 * Derives again what older rules made, and finishes what an interrupted run left. Each batch stands on its
 * own, so the data is readable throughout. Returns how many reports were read.
 */
export async function catchUp(db: Database, { onProgress, signal }: Options = {}): Promise<number> {
  let done = 0;
  while (!signal?.aborted) {
    const stale = await db.$queryRaw<{ slug: string }[]>`
      SELECT slug FROM "Report" WHERE "rulesVersion" < ${RULES_VERSION}
      ORDER BY "rulesVersion" LIMIT ${REPORTS_A_TRANSACTION}`;
    if (stale.length === 0) break;
    if (done === 0) await reindexHistory(db);
    if (done % TIDY_EVERY === 0) await tidyTables(db);
    await deriveFromCopies(
      db,
      stale.map((report) => report.slug),
    );
    done += stale.length;
    onProgress?.(done);
  }
  if (done > 0) await tidyTables(db);
  if (!signal?.aborted) await settle(db);
  return done;
}

/** Marks every report as made by no rules at all, and gives a row to each that has only copies. */
export async function markAllStale(tx: Transaction): Promise<void> {
  await tx.$executeRaw`
    INSERT INTO "Report" (slug, key, "sortKey", title, labels, "isExample", "rulesVersion")
    SELECT DISTINCT slug, slug, slug, slug, '{}'::text[], false, 0 FROM "Copy"
    WHERE slug NOT IN (SELECT slug FROM "Decision" WHERE kind = 'delete-report' AND "undoneAt" IS NULL)
    ON CONFLICT (slug) DO NOTHING`;
  await tx.report.updateMany({ where: { rulesVersion: { gt: 0 } }, data: { rulesVersion: 0 } });
}

/** Follows `markAllStale`. Commits are read again even where there is no report. */
export async function deriveAll(db: Database, options: Options): Promise<number> {
  const reports = await catchUp(db, options);
  if (reports === 0) await reindexHistory(db);
  return reports;
}

/** Rebuilds everything that is derived, from what was imported and decided. */
export async function reindex(db: Database, options: Options = {}): Promise<number> {
  await writeLocked(db, markAllStale);
  return deriveAll(db, options);
}
