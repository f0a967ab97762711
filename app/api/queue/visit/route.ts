import { guarded } from "@/lib/server/guard";
import { recordVisit } from "@/lib/triage/visits";

export const POST = guarded({ role: "maintainer" }, async (_, db, viewer) => {
  await recordVisit(db, viewer.id);
  return {};
});
