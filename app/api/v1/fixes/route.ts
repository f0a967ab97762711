import { guarded } from "@/lib/auth/guard";
import { fixRequestSchema } from "@/lib/contract/fix";
import { readJson } from "@/lib/http/input";
import { tagFix } from "@/lib/triage/tag-fix";

export const POST = guarded({ role: "maintainer" }, async (request, db, viewer) =>
  tagFix(db, await readJson(request, fixRequestSchema), viewer.name),
);
