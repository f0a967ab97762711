import { constants } from "node:os";
import { Command } from "commander";
import { describeCounts, describeProgress } from "@/lib/sources/describe-source";
import { findSources } from "@/lib/sync/find-sources";
import { adoptPublicSetting } from "@/lib/sync/private-sources";
import { type SyncResult, syncSource } from "@/lib/sync/sync-source";
import { openDatabase } from "./open-database";
import { print, printJson, progress, warn } from "./output";

const SUMMARIES: Record<SyncResult["outcome"], (result: SyncResult) => string> = {
  synced: describeCounts,
  failed: (result) => `stopped by an error after ${describeCounts(result)}`,
  interrupted: (result) => `interrupted after ${describeCounts(result)}. The next sync goes on from there.`,
  busy: () => "another process is syncing it. `crashdex source list` shows how far it is.",
};

/** The first signal lets the sync store what it has. A second ends the process, which loses nothing either. */
function stopOnSignal(): AbortSignal {
  const controller = new AbortController();
  for (const name of ["SIGINT", "SIGTERM"] as const) {
    process.once(name, () => {
      process.exitCode = 128 + constants.signals[name];
      controller.abort();
    });
  }
  return controller.signal;
}

async function sync(names: string[], { full, json }: { full?: boolean; json?: boolean }): Promise<void> {
  const db = await openDatabase();
  await adoptPublicSetting(db);
  const sources = await findSources(db, names);
  if (sources.length === 0) return warn("There are no sources. Add one, as in `crashdex source add llvm`.");
  const signal = stopOnSignal();

  // Side by side, as on the server: a history need not wait hours for its issues.
  const syncs = sources.map(async ({ id, name, location }) => {
    const result = await syncSource(db, id, {
      full,
      signal,
      onProgress: (run) => progress(`${name}: ${describeProgress(run) ?? describeCounts(run)}`),
      onWait: (message) => message && warn(`${name}: ${message}`),
    });
    const { outcome, added, updated, unchanged, failed, failures, error } = result;
    for (const failure of failures) warn(`${failure.name}: ${failure.reason}`);
    if (error !== null) warn(`${name}: ${error}`);
    if (error !== null || failed > 0) process.exitCode ??= 1;
    if (json) printJson({ id, location, outcome, added, updated, unchanged, failed });
    else print(`${name}: ${SUMMARIES[outcome](result)}`);
  });
  await Promise.all(syncs);
}

export const command = new Command("sync")
  .description("fetch what changed in the sources, as the server does on its schedule")
  .argument("[source...]", "ids from `source list`, or what was given to `source add` (default: all)")
  .option("--full", "read everything again, not only what changed")
  .option("--json", "print a line of JSON for each source")
  .action(sync);
