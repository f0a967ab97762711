import type { Stats } from "@/lib/contract/report";
import type { Database } from "@/lib/db/client";

export async function getStats(db: Database): Promise<Stats> {
  const [reports, crashes, groups] = await Promise.all([
    db.report.count(),
    db.crash.count(),
    db.group.count(),
  ]);
  return { reports, crashes, groups };
}
