// npm run bench [-- REPORTS [SEED]]: the speed targets, each beside its yardstick from the same run.
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { serveBuilt } from "@/lib/cli/testing/built-cli";
import type { Database } from "@/lib/db/client";
import { connect } from "@/lib/db/connect";
import type { TestPlace } from "@/lib/db/testing/place";
import { searchReports } from "@/lib/queries/search-reports";
import { compareWithScan } from "./scale/compare-with-scan";
import { measureHeavyRequests } from "./scale/measure-heavy-requests";
import { measureImport } from "./scale/measure-import";
import { measurePages } from "./scale/measure-pages";
import { timePlainInserts } from "./scale/plain-inserts";
import { searches } from "./scale/searches";
import { pastedLogs, writeReports } from "./support/made-up-reports";
import { atMost, figure, p95, percentile, timed } from "./support/measure";
import { Random } from "./support/random";
import { NO_RATE_LIMIT, paste } from "./support/requests";
import { withScratchDatabase } from "./support/scratch";

const [reports = 100_000, seed = 1] = process.argv.slice(2).map(Number);
const tenth = reports / 10;
const SAMPLES = 210;
const SCANNED = 400;

async function importRange(place: TestPlace, from: number, to: number): ReturnType<typeof measureImport> {
  return measureImport(
    place,
    await writeReports(path.join(place.CRASHDEX_DATA, "reports.jsonl"), { seed, from, to }),
  );
}

async function timeReads(db: Database, url: string, size: number): Promise<Record<string, number>> {
  return {
    Lookup: await p95(pastedLogs(seed, size, SAMPLES), (log) => paste(url, log)),
    "Search with facets": await p95(searches(seed, size, SAMPLES), (q) =>
      searchReports(db, { q, withFacets: true }),
    ),
    ...(await measurePages(db, url, size)),
  };
}

async function timeLookupsDuringImport(place: TestPlace, url: string): Promise<number> {
  const file = await writeReports(path.join(place.CRASHDEX_DATA, "more.jsonl"), {
    seed,
    from: reports + 1,
    to: reports + tenth,
  });
  let isImporting = true;
  const importing = measureImport(place, file).finally(() => (isImporting = false));
  const random = new Random(seed, 10);
  const times: number[] = [];
  for (const log of pastedLogs(seed, reports, 5_000)) {
    // At random moments. A fixed pause would meet the same point of a batch each time.
    await sleep(random.below(1_000));
    if (!isImporting) break;
    times.push((await timed(() => paste(url, log))).ms);
  }
  await importing;
  return percentile(times, 0.95);
}

await withScratchDatabase(async (place) => {
  const db = await connect(place);
  const server = await serveBuilt(place, NO_RATE_LIMIT);
  try {
    const first = await importRange(place, 1, tenth);
    const small = await timeReads(db, server.url, tenth);
    const rest = await importRange(place, tenth + 1, reports);
    const [memory, firstMemory] = [rest.peakMb.toFixed(0), first.peakMb.toFixed(0)];
    figure(
      "Import's peak memory, with the database",
      `${memory} MB, ${firstMemory} MB`,
      "2x a tenth",
      rest.peakMb <= 2 * first.peakMb,
    );

    const large = await timeReads(db, server.url, reports);
    for (const [name, time] of Object.entries(large)) {
      atMost(name.startsWith("Search") ? 3 : 2, `${name}, p95`, time, "a tenth", small[name] ?? NaN);
    }
    const {
      Lookup: lookup = NaN,
      "Reports list": list = NaN,
      "Reports list, a deep page": deep = NaN,
    } = large;
    atMost(2, "Page 1,000 of Reports, p95", deep, "page 1", list);
    await compareWithScan(db, pastedLogs(seed, reports, SCANNED), lookup);

    const rate = reports / ((first.ms + rest.ms) / 1_000);
    const plainRate = reports / ((await timePlainInserts(place, reports)) / 1_000);
    figure(
      `Import of ${reports} reports`,
      `${rate.toFixed(0)}/s, ${(rate / plainRate).toFixed(2)}x ${plainRate.toFixed(0)}/s`,
      "0.5x plain inserts",
      rate >= plainRate / 2,
    );
    atMost(
      15,
      "Lookup during an import, p95",
      await timeLookupsDuringImport(place, server.url),
      "its usual",
      lookup,
    );
    await measureHeavyRequests(place, server.url, { seed, reports });
  } finally {
    await server.stop();
    await db.$disconnect();
  }
});
