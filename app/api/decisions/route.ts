import { z } from "zod";
import { reasonSchema } from "@/lib/contract/fix";
import { changeSchema } from "@/lib/decisions";
import { guarded } from "@/lib/server/guard";
import { readJson } from "@/lib/server/input";
import { seenDecisionsSchema } from "@/lib/triage/conflicts";
import { decide } from "@/lib/triage/decide";
import { undo } from "@/lib/triage/undo";

const decisionSchema = changeSchema.and(seenDecisionsSchema.extend({ reason: reasonSchema }));
const undoSchema = seenDecisionsSchema.extend({ ids: z.array(z.int32()).min(1) });

export const POST = guarded({ role: "maintainer" }, async (request, db, viewer) => {
  const { reason, seen, own, ...change } = await readJson(request, decisionSchema);
  return { ids: await decide(db, change, { actor: viewer.name, reason, seen: { seen, own } }) };
});

export const DELETE = guarded({ role: "maintainer" }, async (request, db, viewer) => {
  const { ids, ...seen } = await readJson(request, undoSchema);
  await undo(db, ids, { actor: viewer.name, seen });
  return {};
});
