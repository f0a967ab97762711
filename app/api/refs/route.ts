import { guarded } from "@/lib/auth/guard";
import { readQuery } from "@/lib/http/input";
import { describeRef } from "@/lib/queries/describe-ref";
import { readRef } from "@/lib/triage/read-ref";
import { fixRequestSchema } from "@/lib/triage/tag-fix";

export const GET = guarded({ role: "maintainer" }, async (request, db) => {
  const { report, ref } = readQuery(request, fixRequestSchema);
  return { subject: await describeRef(db, readRef(ref, report)) };
});
