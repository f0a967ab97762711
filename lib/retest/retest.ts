import type { Database } from "@/lib/db/client";
import { deriveUnread } from "@/lib/ingest/derive-unread";
import { settle } from "@/lib/ingest/settle";
import { groupBy } from "@/lib/model/group-by";
import { slugOf } from "@/lib/model/keys";
import { fileContent, toShellCommand } from "@/lib/reproduce";
import { filesId, type RunSummary } from "@/lib/runs";
import { runOnToolchain, type Sandbox, type Toolchain } from "@/lib/sandbox";
import { analyzeThread } from "@/lib/signature";
import { loadRunSummary } from "@/lib/store/load-runs";
import { loadThreads } from "@/lib/store/load-threads";
import { type FinishedRun, storeRun } from "./store-run";
import { wantedRuns, type WantedRun } from "./wanted-runs";

export type RetestCounts = { reports: number; runnable: number; ran: number; kept: number };

export type RetestOptions = {
  sandbox: Sandbox;
  toolchains: Toolchain[];
  jobs: number;
  /** Also repeat the runs that are already there. */
  again?: boolean;
  onProgress?: (counts: RetestCounts) => void;
  /** Called when a report's last run is stored, since one run's meaning depends on the others, or if none was due. */
  onReport?: (key: string, summary: RunSummary, ranIds: Set<string>) => void;
};

const REPORTS_A_BATCH = 100;

async function finish(sandbox: Sandbox, { id, toolchain, plan, steps }: WantedRun): Promise<FinishedRun> {
  const { name, digest, version, revision, hasAssertions } = toolchain;
  const files = plan.files.map((file) => ({ name: file.name, bytes: fileContent(file) }));
  const { ending, output } = await runOnToolchain(sandbox, toolchain, steps, { files });
  const build = { toolchain: name, toolchainDigest: digest, version, revision, hasAssertions };
  return { id, ...build, command: toShellCommand(steps), ending, output, ranAt: new Date() };
}

/** Runs what has no run yet of these reports' reproducers. Each run is stored as it ends. */
export async function retest(db: Database, keys: string[], options: RetestOptions): Promise<RetestCounts> {
  const { sandbox, toolchains, jobs, again, onProgress, onReport } = options;
  const counts: RetestCounts = { reports: 0, runnable: 0, ran: 0, kept: 0 };

  async function* tasksOf(batch: string[]): AsyncGenerator<() => Promise<void>> {
    const slugs = batch.map(slugOf);
    const threads = await loadThreads(db, slugs);
    const select = { slug: true, id: true, toolchainDigest: true, reproducer: true };
    const rows = groupBy(
      await db.run.findMany({ where: { slug: { in: slugs } }, select }),
      (run) => run.slug,
    );
    for (const key of batch) {
      const slug = slugOf(key);
      const thread = threads.get(slug);
      if (!thread) continue;
      const known = rows.get(slug) ?? [];
      const wanted = wantedRuns(analyzeThread(thread), toolchains);
      const due = wanted.filter(({ id }) => again || !known.some((run) => run.id === id));
      counts.reports++;
      counts.runnable += Number(wanted.length > 0);
      counts.kept += wanted.length - due.length;
      onProgress?.(counts);
      const ranIds = new Set<string>();
      if (onReport && wanted.length > 0 && due.length === 0)
        onReport(key, await loadRunSummary(db, slug), ranIds);
      for (const run of due) {
        yield async () => {
          const { plan, toolchain } = run;
          // Older rules may have made another command for these files.
          const replaces = known
            .filter(
              (old) => old.toolchainDigest === toolchain.digest && old.reproducer.startsWith(filesId(plan)),
            )
            .flatMap((old) => (wanted.some(({ id }) => id === old.id) ? [] : old.id));
          await storeRun(db, { thread, plan, replaces }, await finish(sandbox, run));
          counts.ran++;
          onProgress?.(counts);
          if (ranIds.add(run.id).size < due.length) return;
          await deriveUnread(db);
          onReport?.(key, await loadRunSummary(db, slug), ranIds);
        };
      }
    }
  }

  async function* allTasks(): AsyncGenerator<() => Promise<void>> {
    for (let start = 0; start < keys.length; start += REPORTS_A_BATCH) {
      yield* tasksOf(keys.slice(start, start + REPORTS_A_BATCH));
      yield () => settle(db);
    }
  }

  // The workers share one generator, so the first to fail ends it for all.
  const tasks = allTasks();
  const workers = await Promise.allSettled(
    Array.from({ length: jobs }, async () => {
      for await (const task of tasks) await task();
    }),
  );
  for (const worker of workers) if (worker.status === "rejected") throw worker.reason;
  await settle(db);
  return counts;
}
