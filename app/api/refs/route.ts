import { guarded } from "@/lib/auth/guard";
import { fixRequestSchema } from "@/lib/contract/fix";
import { readQuery } from "@/lib/http/input";
import { describeRef } from "@/lib/queries/describe-ref";
import { readRef } from "@/lib/triage/read-ref";

export const GET = guarded({ role: "maintainer" }, async (request, db) => {
  const { report, ref } = readQuery(request, fixRequestSchema);
  return { subject: await describeRef(db, readRef(ref, report)) };
});
