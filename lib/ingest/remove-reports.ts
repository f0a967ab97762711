import type { Transaction } from "@/lib/db/client";
import { removeThreadLinks } from "./links/store-thread-links";
import { removeCrashes } from "./store-crashes";
import { markPeersUnsettled, markUnsettled } from "./unsettled";

/** Removes reports and what was derived from them. Returns how many there were. Settle afterwards. */
export async function removeReports(
  tx: Transaction,
  slugs: string[],
  { keepCopies = false } = {},
): Promise<number> {
  if (slugs.length === 0) return 0;
  const where = { slug: { in: slugs } };
  const ids = (await tx.report.findMany({ where, select: { id: true } })).map((report) => report.id);
  await markPeersUnsettled(tx, ids);
  await markUnsettled(tx, slugs);
  await removeThreadLinks(tx, slugs);
  await removeCrashes(tx, ids);
  await tx.report.deleteMany({ where });
  await tx.unread.deleteMany({ where });
  if (!keepCopies) {
    await tx.copy.deleteMany({ where });
    // A run's output quotes the reproducer.
    await tx.run.deleteMany({ where });
  }
  return ids.length;
}
