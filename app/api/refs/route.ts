import { fixRequestSchema } from "@/lib/contract/fix";
import { describeRef } from "@/lib/queries/describe-ref";
import { guarded } from "@/lib/server/guard";
import { readQuery } from "@/lib/server/input";
import { readRef } from "@/lib/triage/read-ref";

export const GET = guarded({ role: "maintainer" }, async (request, db) => {
  const { report, ref } = readQuery(request, fixRequestSchema);
  return { subject: await describeRef(db, await readRef(db, ref, report)) };
});
