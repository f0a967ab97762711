import { fixRequestSchema } from "@/lib/contract/fix";
import { guarded } from "@/lib/server/guard";
import { readJson } from "@/lib/server/input";
import { tagFix } from "@/lib/triage/tag-fix";

export const POST = guarded({ role: "maintainer" }, async (request, db, viewer) =>
  tagFix(db, await readJson(request, fixRequestSchema), viewer.name),
);
