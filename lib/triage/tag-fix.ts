import type { FixRequest } from "@/lib/contract/fix";
import type { ReportJson } from "@/lib/contract/report";
import type { Database } from "@/lib/db/client";
import { getReportJson } from "@/lib/queries/get-report";
import { decide } from "./decide";
import { readKey } from "./find-report";

/** Tags a fix for a script, and returns the report afterwards. Doing it again changes nothing. */
export async function tagFix(
  db: Database,
  { report, ref, reason }: FixRequest,
  actor: string,
): Promise<ReportJson> {
  await decide(db, { kind: "tag-fix", report, ref }, { actor, reason });
  return getReportJson(db, readKey(report));
}
