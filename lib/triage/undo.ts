import type { Database } from "@/lib/db/client";
import { writeLocked } from "@/lib/db/write-locked";
import { rederive } from "@/lib/ingest/reindex";
import { settle } from "@/lib/ingest/settle";
import { markUnsettled } from "@/lib/ingest/unsettled";
import { actionSchema } from "@/lib/model/decisions";
import { CrashdexError } from "@/lib/model/errors";
import { resolveSlugs } from "@/lib/store/resolve-slugs";
import { refuseConflicts, type SeenDecisions } from "./conflicts";
import { namedSlugs } from "@/lib/decisions";

/** Takes decisions back. They stay in the log, with who undid them. */
export async function undo(
  db: Database,
  ids: number[],
  { actor, sight }: { actor: string; sight?: SeenDecisions },
): Promise<void> {
  const restored = await writeLocked(db, async (tx) => {
    const where = { id: { in: ids } };
    const decisions = await tx.decision.findMany({ where });
    if (decisions.length < new Set(ids).size)
      throw new CrashdexError("not-found", "There is no such decision.");
    const undone = decisions.find((decision) => decision.undoneAt);
    if (undone) throw new CrashdexError("conflict", `${undone.undoneBy} has undone this already.`);
    const actions = decisions.map(({ action }) => actionSchema.parse(action));
    if (sight) await refuseConflicts(tx, actions, { ...sight, own: [...sight.own, ...ids] });
    await tx.decision.updateMany({ where, data: { undoneAt: new Date(), undoneBy: actor } });
    await markUnsettled(tx, [...(await resolveSlugs(tx, namedSlugs(actions))).values()]);
    const deletions = actions.filter(({ kind }) => kind === "delete-report");
    return [...(await resolveSlugs(tx, namedSlugs(deletions))).values()];
  });
  if (restored.length > 0) await rederive(db, restored);
  await settle(db);
}
