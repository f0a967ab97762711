import type { Database } from "@/lib/db/client";
import capturedRuns from "@/lib/demo/captured/runs.json";
import { exampleThreads } from "@/lib/demo/examples";
import { settle } from "@/lib/ingest/settle";
import { analyzeThread } from "@/lib/signature";
import { planReproducers } from "./plan-retest";
import { storeRun } from "./store-runs";

/** Rows that `retest` wrote for the examples' first reproducers. They are judged again by today's rules. */
export async function storeExampleRuns(db: Database): Promise<void> {
  for (const thread of exampleThreads()) {
    const runs = capturedRuns.filter(({ slug }) => slug === thread.key);
    if (runs.length === 0) continue;
    const report = { ...analyzeThread(thread), slug: thread.key };
    const [planned] = planReproducers(report, thread.createdAt);
    for (const run of runs)
      if (planned) await storeRun(db, report, planned, { ...run, ranAt: new Date(run.ranAt) });
  }
  await settle(db);
}
