import type { Prisma, Reader } from "@/lib/db/client";
import { actionSchema, type Action } from "@/lib/model/decisions";

/** One thing that a maintainer did. Done to several reports at once, it is several decisions. */
export type DecisionEntry = {
  ids: number[];
  action: Action;
  reports: string[];
  actor: string;
  reason: string | null;
  createdAt: Date;
  undoneAt: Date | null;
  undoneBy: string | null;
};

export type DecisionLog = {
  /** The newest first. */
  entries: DecisionEntry[];
  /** The newest decision anywhere. A page sends it back with a change, so that a later one is noticed. */
  seen: number;
};

const ACTIVITY_PAGE = 100;

export async function lastDecisionId(db: Reader): Promise<number> {
  return (await db.decision.aggregate({ _max: { id: true } }))._max.id ?? 0;
}

async function readLog(db: Reader, where: Prisma.DecisionWhereInput): Promise<DecisionLog> {
  const seen = await lastDecisionId(db);
  const entries = new Map<string, DecisionEntry>();
  for (const row of await db.decision.findMany({ where, orderBy: { id: "desc" } })) {
    const { id, kind, actor, reason, createdAt, undoneAt, undoneBy } = row;
    const action = actionSchema.parse(row.action);
    const occasion = JSON.stringify([kind, actor, createdAt, undoneAt]);
    const entry = entries.get(occasion) ?? {
      ids: [],
      reports: [],
      action,
      actor,
      reason,
      createdAt,
      undoneAt,
      undoneBy,
    };
    entry.ids.unshift(id);
    entry.reports.unshift(action.report);
    entries.set(occasion, entry);
  }
  return { entries: [...entries.values()], seen };
}

/** Every decision that names one of these reports. */
export function getDecisions(db: Reader, slugs: string[]): Promise<DecisionLog> {
  return readLog(db, { slugs: { hasSome: slugs } });
}

/** A page of everyone's decisions, and the `before` of the next one. */
export async function getActivity(
  db: Reader,
  { before, actor }: { before?: number; actor?: string },
): Promise<DecisionLog & { next: number | null }> {
  const where = { actor, id: { lt: before } };
  // A page ends between occasions, so that one Undo still takes back all of what was done at once.
  const last = await db.decision.findFirst({ where, orderBy: { id: "desc" }, skip: ACTIVITY_PAGE - 1 });
  const log = await readLog(db, {
    ...where,
    ...(last && { OR: [{ id: { gte: last.id } }, { createdAt: last.createdAt }] }),
  });
  const next = log.entries.at(-1)?.ids[0];
  const hasMore = last && (await db.decision.findFirst({ where: { actor, id: { lt: next } } }));
  return { ...log, next: hasMore && next ? next : null };
}
