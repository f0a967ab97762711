import type { Logger } from "pino";
import type { Database } from "@/lib/db/client";
import { messageOf } from "@/lib/model/errors";
import { settings } from "@/lib/settings";
import { redact } from "@/lib/sources/remote/redact";
import { listSources, type SourceView } from "@/lib/store/list-sources";
import { syncSource } from "./sync-source";

const LOOK_EVERY_MS = 5_000;

function isDue({ state, lastRun }: SourceView): boolean {
  if (state === "queued") return true;
  const minutes = settings().CRASHDEX_SYNC_MINUTES;
  if (minutes === 0 || state === "syncing") return false;
  return !lastRun?.endedAt || Date.now() - Date.parse(lastRun.endedAt) >= minutes * 60_000;
}

/** Syncs each source when it is due. They run side by side, so one that waits out a rate limit holds up none. */
export function startSyncSchedule(
  db: Database,
  log: Logger,
  lookEveryMs = LOOK_EVERY_MS,
): { stop(): Promise<void> } {
  const controller = new AbortController();
  const running = new Map<number | "look", Promise<void>>();

  function start(name: number | "look", task: () => Promise<void>): void {
    if (running.has(name) || controller.signal.aborted) return;
    const done = task()
      .catch((error: unknown) => log.error({ reason: redact(messageOf(error)) }, "Could not sync"))
      .finally(() => running.delete(name));
    running.set(name, done);
  }

  async function sync({ id, name: source }: SourceView): Promise<void> {
    const result = await syncSource(db, id, {
      signal: controller.signal,
      onWait: (message) => message && log.info({ source }, message),
    });
    if (result.outcome !== "synced" && result.outcome !== "failed") return;
    const { added, updated, unchanged, failed, failures, error } = result;
    const facts = { source, added, updated, unchanged, failed };
    if (error !== null) log.warn({ ...facts, reason: error }, "Sync failed");
    else if (failed > 0) log.warn({ ...facts, first: failures[0] }, "Synced, but some items failed");
    else log[added + updated > 0 ? "info" : "debug"](facts, "Synced");
  }

  const look = (): void =>
    start("look", async () => {
      for (const source of (await listSources(db)).filter(isDue)) start(source.id, () => sync(source));
    });
  const timer = setInterval(look, lookEveryMs).unref();
  look();

  return {
    async stop() {
      clearInterval(timer);
      controller.abort();
      await Promise.all(running.values());
    },
  };
}
