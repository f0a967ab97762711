import { z } from "zod";
import type { Database } from "@/lib/db/client";
import { CrashdexError } from "@/lib/model/errors";
import { planRun, type RunPlan } from "@/lib/reproduce";
import { noSuchReport } from "@/lib/store/find-report-row";
import { getReport } from "./get-report";

export const reproducerQuerySchema = z.object({ report: z.string(), index: z.coerce.number().int().min(0) });

export async function getReproducer(
  db: Database,
  { report: key, index }: z.infer<typeof reproducerQuerySchema>,
): Promise<RunPlan> {
  const report = await getReport(db, key);
  if (!report) throw noSuchReport(key);
  const reproducer = report.reproducers[index];
  if (!reproducer?.files.length) {
    throw new CrashdexError("not-found", `${report.key} has no such reproducer. Reload its page.`);
  }
  return planRun(reproducer, report.crashes);
}
