// npm run bench [-- REPORTS [SEED]]: the speed targets, each beside its yardstick from the same run.
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { serveBuilt } from "@/lib/cli/testing/built-cli";
import type { Database } from "@/lib/db/client";
import { connect } from "@/lib/db/connect";
import type { TestPlace } from "@/lib/db/testing/place";
import { searchReports } from "@/lib/queries/search-reports";
import { compareWithScan } from "./scale/compare-with-scan";
import { measureImport } from "./scale/measure-import";
import { measurePages } from "./scale/measure-pages";
import { timePlainInserts } from "./scale/plain-inserts";
import { searches } from "./scale/searches";
import { pastedLogs, writeReports } from "./support/made-up-reports";
import { figure, ms, p95, percentile, timed } from "./support/measure";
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

async function timeQueries(
  db: Database,
  url: string,
  size: number,
): Promise<{ lookup: number; search: number }> {
  return {
    lookup: await p95(pastedLogs(seed, size, SAMPLES), (log) => paste(url, log)),
    search: await p95(searches(seed, size, SAMPLES), (q) => searchReports(db, { q, withFacets: true })),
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

function growth(name: string, large: number, small: number, most: number): void {
  figure(
    `  against ${name} at ${tenth} reports`,
    `${(large / small).toFixed(1)}x ${ms(small)}`,
    `${most}x`,
    large <= most * small,
  );
}

await withScratchDatabase(async (place) => {
  const db = await connect(place);
  const server = await serveBuilt(place, NO_RATE_LIMIT);
  try {
    const first = await importRange(place, 1, tenth);
    const small = await timeQueries(db, server.url, tenth);
    const rest = await importRange(place, tenth + 1, reports);
    const rate = reports / ((first.ms + rest.ms) / 1_000);
    figure(`Import of ${reports} reports`, `${rate.toFixed(0)} reports/s`, "100 reports/s", rate >= 100);
    figure(
      "  peak memory, importer and database",
      `${rest.peakMb.toFixed(0)} MB`,
      "1,500 MB",
      rest.peakMb < 1_500,
    );

    const large = await timeQueries(db, server.url, reports);
    figure("Lookup over HTTP, p95", ms(large.lookup), "100 ms", large.lookup <= 100);
    growth("a lookup", large.lookup, small.lookup, 2);
    await compareWithScan(db, pastedLogs(seed, reports, SCANNED), large.lookup);
    figure("Search with facets, p95", ms(large.search), "300 ms", large.search <= 300);
    growth("a search", large.search, small.search, 3);
    await measurePages(db, server.url, reports);

    const plainRate = reports / ((await timePlainInserts(place, reports)) / 1_000);
    figure(
      "Import against plain inserts",
      `${(rate / plainRate).toFixed(2)}x ${plainRate.toFixed(0)} reports/s`,
      "0.5x",
      rate >= plainRate / 2,
    );
    const busy = await timeLookupsDuringImport(place, server.url);
    figure("Lookup during an import, p95", ms(busy), "1,000 ms", busy <= 1_000);
  } finally {
    await server.stop();
    await db.$disconnect();
  }
});
