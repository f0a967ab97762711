import type { Database } from "@/lib/db/client";
import { writeLocked } from "@/lib/db/write-locked";
import { regroup } from "./groups/regroup";
import { settleLinks } from "./links/settle-links";
import { settleSearchEntries } from "./store-search-entries";

const REPORTS_A_TRANSACTION = 200;

/** Works out the links, fixes and groups of every report that is marked unsettled. */
export async function settle(db: Database): Promise<void> {
  while (await db.unsettled.findFirst()) {
    await writeLocked(db, async (tx) => {
      const taken = await tx.$queryRaw<{ slug: string }[]>`
        DELETE FROM "Unsettled" WHERE slug = ANY(ARRAY(SELECT slug FROM "Unsettled" LIMIT ${REPORTS_A_TRANSACTION}))
        RETURNING slug`;
      const slugs = taken.map((row) => row.slug);
      if (slugs.length === 0) return;
      await settleLinks(tx, slugs);
      const regrouped = await regroup(tx, slugs);
      await settleSearchEntries(tx, [...new Set([...slugs, ...regrouped])]);
    });
  }
}
