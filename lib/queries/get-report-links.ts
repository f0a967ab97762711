import type { Reader } from "@/lib/db/client";
import type { ReportLinks } from "@/lib/links/report-links";
import { statusLabel, toStatus } from "@/lib/links/status";

export async function getReportLinks(db: Reader, slug: string): Promise<ReportLinks> {
  const report = await db.report.findUniqueOrThrow({ where: { slug } });
  const status = toStatus(report.status);
  return {
    key: report.key,
    status,
    sentence: statusLabel(status),
    seenAgain: false,
    links: [],
    fixes: [],
    timeline: [],
    regression: null,
    workaround: null,
    upstream: [],
    downstream: [],
  };
}
