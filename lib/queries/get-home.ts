import type { Database } from "@/lib/db/client";
import { exampleThreads } from "@/lib/demo/examples";
import { slugOf } from "@/lib/model/keys";
import { listGroups, type GroupRow } from "./list-groups";
import { searchReports } from "./search-reports";
import type { ReportRow } from "./search/report-rows";

const LISTED = 8;

type Home = { recent: ReportRow[]; frequent: GroupRow[]; hasExamples: boolean };

/** Null while the database holds no report. */
export async function getHome(db: Database): Promise<Home | null> {
  if (!(await db.report.findFirst({ select: { id: true } }))) return null;
  const [recent, frequent, examples] = await Promise.all([
    searchReports(db, { q: "has:crash", limit: LISTED }),
    listGroups(db, { limit: LISTED }),
    db.report.count({ where: { slug: { in: exampleThreads().map(({ key }) => slugOf(key)) } } }),
  ]);
  return { recent: recent.reports, frequent: frequent.groups, hasExamples: examples > 0 };
}
