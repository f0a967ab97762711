import { guarded } from "@/lib/server/guard";
import { readJson } from "@/lib/server/input";
import { requestSync } from "@/lib/sync/request-sync";
import { sourceIdSchema } from "@/lib/triage/source-form";

export const POST = guarded({ role: "admin" }, async (request, db) => {
  await requestSync(db, (await readJson(request, sourceIdSchema)).id);
  return {};
});
