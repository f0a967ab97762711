import type { Transaction } from "@/lib/db/client";

/** Notes, in the transaction that made it so, that these reports' links and groups are out of date. */
export async function markUnsettled(tx: Transaction, slugs: Iterable<string>): Promise<void> {
  const marked = [...new Set(slugs)];
  if (marked.length === 0) return;
  await tx.$executeRaw`INSERT INTO "Unsettled" SELECT unnest(${marked}::text[]) ON CONFLICT DO NOTHING`;
}

/** Before reports change or go: marks a report of each group and each signature that they may leave. */
export async function markPeersUnsettled(tx: Transaction, ids: number[]): Promise<void> {
  await tx.$executeRaw`
    WITH leaving AS (SELECT * FROM "Report" WHERE id = ANY(${ids}::int[]))
    INSERT INTO "Unsettled"
    SELECT peer.slug FROM leaving, LATERAL (
      (SELECT slug FROM "Report" WHERE "groupSlug" = leaving."groupSlug" AND id <> ALL(${ids}::int[]) LIMIT 1)
      UNION
      (SELECT slug FROM "Report" WHERE "signatureHash" = leaving."signatureHash" AND id <> ALL(${ids}::int[]) LIMIT 1)
    ) peer ON CONFLICT DO NOTHING`;
}
