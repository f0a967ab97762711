import { performance } from "node:perf_hooks";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";

const QUIET_MS = 2;
/** A turn of the event loop that takes less than this had no work in it. */
const EMPTY_TURN_MS = 0.15;
const MOST_WAITS = 20;

async function isBusyDuring(pause: () => Promise<void>): Promise<boolean> {
  const before = performance.eventLoopUtilization();
  await pause();
  return performance.eventLoopUtilization(before).active > EMPTY_TURN_MS;
}

/**
 * Waits while the process has other work. A batch is many short statements and a few long ones. Reading a report
 * between two short ones would leave the database idle, and during a long one it is free.
 */
export async function giveWay(): Promise<void> {
  let isBusy = await isBusyDuring(nextTurn);
  for (let waits = 0; isBusy && waits < MOST_WAITS; waits++)
    isBusy = await isBusyDuring(() => sleep(QUIET_MS));
}
