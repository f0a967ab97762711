import type { Transaction } from "@/lib/db/client";
import { RULES_VERSION } from "@/lib/signature";

/** Stands in the Unread table for all the commits' messages. No report has this slug. */
export const ALL_COMMITS = "";

/** Notes, in the transaction that made it so, that these reports must be derived again from their copies. */
export async function markUnread(tx: Transaction, slugs: string[]): Promise<void> {
  if (slugs.length === 0) return;
  await tx.$executeRaw`
    INSERT INTO "Unread" (slug) SELECT DISTINCT unnest(${slugs}::text[])
    ON CONFLICT (slug) DO UPDATE SET turn = excluded.turn, problem = NULL, "failedUnder" = NULL`;
}

export async function markAllUnread(tx: Transaction): Promise<void> {
  await tx.$executeRaw`DELETE FROM "Unread"`;
  await tx.$executeRaw`
    INSERT INTO "Unread" (slug)
    SELECT slug FROM (SELECT ${ALL_COMMITS}::text AS slug UNION SELECT slug FROM "Copy" UNION SELECT slug FROM "Report") kept
    ORDER BY slug`;
}

/** Whether older rules made or failed on a report that is not yet waiting to be derived again. */
export async function hasOutdatedReports(reader: Transaction): Promise<boolean> {
  const found = await reader.$queryRaw<unknown[]>`
    (SELECT true FROM "Report" r WHERE "rulesVersion" < ${RULES_VERSION}
       AND (SELECT true FROM "Unread" WHERE slug = r.slug) IS NULL ORDER BY "rulesVersion" LIMIT 1)
    UNION ALL (SELECT true FROM "Unread" WHERE "failedUnder" < ${RULES_VERSION} LIMIT 1)`;
  return found.length > 0;
}
