import { setTimeout as sleep } from "node:timers/promises";
import type { TestPlace } from "@/lib/db/testing/place";
import { pastedLogs, type ReportRange } from "../support/made-up-reports";
import { p95, percentile, timed } from "../support/measure";
import { Random } from "../support/random";
import { paste } from "../support/requests";
import { measureImport, writeImport } from "./measure-import";

export const SAMPLES = 210;

/** The 95th percentile over HTTP, for logs of the first `reports` reports. */
export function timeLookups(url: string, seed: number, reports: number): Promise<number> {
  return p95(pastedLogs(seed, reports, SAMPLES), (log) => paste(url, log));
}

/** The same, while another process imports `more`. */
export async function timeLookupsDuringImport(
  place: TestPlace,
  url: string,
  more: ReportRange,
): Promise<number> {
  const logs = pastedLogs(more.seed, more.from - 1, 5_000);
  let isImporting = true;
  const importing = measureImport(place, await writeImport(place, more)).finally(() => (isImporting = false));
  const random = new Random(more.seed, 10);
  const times: number[] = [];
  for (const log of logs) {
    // At random moments. A fixed pause would meet the same point of a batch each time.
    await sleep(random.below(1_000));
    if (!isImporting) break;
    times.push((await timed(() => paste(url, log))).ms);
  }
  await importing;
  return percentile(times, 0.95);
}
