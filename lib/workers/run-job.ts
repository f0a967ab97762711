import type { Piscina } from "piscina";

// Next evaluates a module once for each route bundle, so the one pool lives on globalThis.
const shared = globalThis as { crashdexWorkers?: () => Promise<Piscina> };

/** Text this short is read in a few milliseconds, and must not wait in line behind a long job. */
const SHORT_TEXT = 50_000;

export function shareWorkers(pool: () => Promise<Piscina>): void {
  shared.crashdexWorkers = pool;
}

/**
 * Runs `work` on a worker thread, where it holds up no request, and where running out of memory or time fails
 * this one job. `name` is what lib/cli/worker.ts exports it as. With no pool, as in a test, it runs in place.
 */
export async function runJob<Input, Output>(
  name: string,
  work: (input: Input) => Output | Promise<Output>,
  input: Input,
  characters = Infinity,
): Promise<Output> {
  if (!shared.crashdexWorkers || characters <= SHORT_TEXT) return work(input);
  return (await shared.crashdexWorkers()).run(input, { name }) as Promise<Output>;
}
