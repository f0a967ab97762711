import { guarded } from "@/lib/auth/guard";
import { readJson } from "@/lib/http/input";
import { toReportJson } from "@/lib/queries/get-report";
import { fixRequestSchema, tagFix } from "@/lib/triage/tag-fix";

export const POST = guarded({ role: "maintainer" }, async (request, db, viewer) =>
  toReportJson(await tagFix(db, await readJson(request, fixRequestSchema), viewer.name)),
);
