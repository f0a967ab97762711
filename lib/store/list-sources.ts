import type { Reader } from "@/lib/db/client";
import type { Source } from "@/lib/db/generated/client";
import { settings } from "@/lib/settings";
import {
  definitionOf,
  type SourceDefinition,
  type SourceState,
  type SyncRun,
  syncRunSchema,
} from "@/lib/sources/definition";
import { nameOf } from "@/lib/sources/describe-source";
import { DAY_MS } from "@/lib/sources/remote/options";
import { isLeased } from "./source-lease";

const MISSED_SYNCS_UNTIL_STALE = 3;

/** `location` may be a path on the server: pages show `name`. */
export type SourceView = SourceDefinition & {
  id: number;
  name: string;
  state: SourceState;
  /** When a sync last reached the end. Null while the first is unfinished. */
  syncedAt: string | null;
  totalAdded: number;
  lastRun: (SyncRun & { startedAt: string; endedAt: string | null }) | null;
};

export async function listSources(db: Reader): Promise<SourceView[]> {
  const rows = await db.source.findMany({ omit: { cursor: true }, orderBy: { id: "asc" } });
  return rows.map((row) => {
    const run = syncRunSchema.parse(row.run ?? {});
    const [startedAt, endedAt] = [row.startedAt?.toISOString(), row.endedAt?.toISOString() ?? null];
    return {
      id: row.id,
      name: nameOf(row),
      ...definitionOf(row),
      state: stateOf(row, run),
      syncedAt: row.syncedAt?.toISOString() ?? null,
      totalAdded: row.totalAdded,
      lastRun: startedAt ? { ...run, startedAt, endedAt } : null,
    };
  });
}

export function isStale(syncedAt: Date | string): boolean {
  const grace = Math.max(DAY_MS, MISSED_SYNCS_UNTIL_STALE * settings().CRASHDEX_SYNC_MINUTES * 60_000);
  return Date.now() - new Date(syncedAt).getTime() > grace;
}

function stateOf(row: Omit<Source, "cursor">, run: SyncRun): SourceState {
  if (isLeased(row)) return "syncing";
  if (row.isRequested) return "queued";
  if (!row.startedAt) return "new";
  if (!row.endedAt) return "interrupted";
  if (run.error !== null || !row.syncedAt) return "failed";
  if (run.failed > 0) return "partial";
  return isStale(row.syncedAt) ? "stale" : "current";
}

/** Whether visitors may have GitHub searched for its reports, which are not all here yet. */
export function isAskable({ kind, syncedAt }: SourceView): boolean {
  return kind === "github" && syncedAt === null;
}
