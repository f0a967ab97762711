import { z } from "zod";
import { guarded } from "@/lib/server/guard";
import { readJson } from "@/lib/server/input";
import { importReports, readIssueAddress } from "@/lib/triage/import-reports";

export const POST = guarded({ role: "maintainer" }, async (request, db) => {
  const { url } = await readJson(request, z.object({ url: z.string().trim().max(1_000) }));
  return importReports(db, readIssueAddress(url));
});
