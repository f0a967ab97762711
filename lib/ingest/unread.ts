import type { Reader, Transaction } from "@/lib/db/client";
import { RULES_VERSION } from "@/lib/signature";

/** Stands in the Unread table for all the commits' messages. No report has this slug. */
export const ALL_COMMITS = "";
/** Stands there while an upgrade lasts. Its `problem` is the version aimed at, which also keeps it from being read. */
const UPGRADE = "upgrade";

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

/** Marks all that older rules made or failed on. Until `endUpgrade`, today's code cannot read what is derived. */
export async function beginUpgrade(tx: Transaction): Promise<void> {
  if (await tx.unread.count({ where: { slug: UPGRADE, problem: String(RULES_VERSION) } })) return;
  await markAllUnread(tx);
  await tx.unread.create({ data: { slug: UPGRADE, problem: String(RULES_VERSION) } });
}

export async function endUpgrade(tx: Transaction): Promise<void> {
  await tx.unread.deleteMany({ where: { slug: UPGRADE } });
}

/** Whether an upgrade to today's rules is due or under way. */
export async function needsUpgrade(reader: Reader): Promise<boolean> {
  const found = await reader.$queryRaw<unknown[]>`
    (SELECT true FROM "Report" WHERE "rulesVersion" < ${RULES_VERSION} ORDER BY "rulesVersion" LIMIT 1)
    UNION ALL (SELECT true FROM "Unread" WHERE slug = ${UPGRADE} OR "failedUnder" < ${RULES_VERSION} LIMIT 1)`;
  return found.length > 0;
}
