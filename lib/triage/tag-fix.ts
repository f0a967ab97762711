import { z } from "zod";
import { CrashdexError } from "@/lib/contract/errors";
import type { Database } from "@/lib/db/client";
import { getReport, type ReportView } from "@/lib/queries/get-report";
import { reasonSchema } from "./change";
import { decide } from "./decide";
import { readKey } from "./find-report";

export const fixRequestSchema = z.object({
  report: z.string().trim().min(1).max(1_000).describe("A report's key, or an issue's URL"),
  ref: z.string().trim().min(1).max(1_000).describe("A hash, a commit or pull request URL, #N or D123456"),
  reason: reasonSchema.describe("Shown beside the decision"),
});

/** Tags a fix for a script, and returns the report as it then stands. Doing it again changes nothing. */
export async function tagFix(
  db: Database,
  { report, ref, reason }: z.infer<typeof fixRequestSchema>,
  actor: string,
): Promise<ReportView> {
  await decide(db, { kind: "tag-fix", report, ref }, { actor, reason });
  const view = await getReport(db, readKey(report));
  if (!view) throw new CrashdexError("not-found", `${report} has just been deleted.`);
  return view;
}
