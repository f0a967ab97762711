import { availableParallelism } from "node:os";
import path from "node:path";
import type { Piscina } from "piscina";
import { PACKAGE_ROOT } from "@/lib/package-root";
import { shareWorkers } from "@/lib/workers/run-job";
import { onFinish } from "./finish";

/** More would only wait for the one writer. */
const MOST_THREADS = 4;

async function createPool(): Promise<Piscina> {
  const { Piscina } = await import("piscina");
  const pool = new Piscina({
    filename: path.join(PACKAGE_ROOT, "dist", "worker.js"),
    minThreads: 0,
    maxThreads: Math.min(Math.max(availableParallelism() - 1, 1), MOST_THREADS),
    idleTimeout: 10 * 60_000,
    resourceLimits: { maxOldGenerationSizeMb: 2_048 },
    // Requests and the database go first.
    niceIncrement: 5,
  });
  onFinish(() => pool.destroy());
  return pool;
}

/** The threads start with the first job, so a command that has none pays nothing. */
export function startWorkers(): void {
  let pool: Promise<Piscina> | undefined;
  shareWorkers(() => (pool ??= createPool()));
}
