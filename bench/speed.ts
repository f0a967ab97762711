// npm run bench [-- REPORTS [SEED]]: the speed targets, each beside its yardstick from the same run.
// A run that is stopped goes on from its last finished step, as long as the code is the same.
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { serveBuilt } from "@/lib/cli/testing/built-cli";
import type { Database } from "@/lib/db/client";
import { connect, createPool } from "@/lib/db/connect";
import { createPlace, POSTGRES_URL, removePlace } from "@/lib/db/testing/place";
import { prepareTemplate, TEMPLATE } from "@/lib/db/testing/template";
import { PACKAGE_ROOT } from "@/lib/package-root";
import { searchReports } from "@/lib/queries/search-reports";
import { hashText } from "@/lib/signature";
import { compareWithScan } from "./scale/compare-with-scan";
import { DIFFERENT_LOGS, measureCli } from "./scale/measure-cli";
import { measureDisk } from "./scale/measure-disk";
import { measureHeavyRequests } from "./scale/measure-heavy-requests";
import { type ImportCost, judgeImports, measureImport, writeImport } from "./scale/measure-import";
import { SAMPLES, timeLookups, timeLookupsDuringImport } from "./scale/measure-lookups";
import { measurePages } from "./scale/measure-pages";
import { timePlainInserts } from "./scale/plain-inserts";
import { searches } from "./scale/searches";
import { Journal } from "./support/journal";
import { pastedLogs } from "./support/made-up-reports";
import { type Figure, p95, printFigure, timesAtMost } from "./support/measure";
import { NO_RATE_LIMIT } from "./support/requests";

const [reports = 100_000, seed = 1] = process.argv.slice(2).map(Number);
const tenth = reports / 10;
const SCANNED = 300;

const dist = path.join(PACKAGE_ROOT, "dist");
const code = readdirSync(dist).map((name) => readFileSync(path.join(dist, name), "utf8"));
const run = hashText(JSON.stringify([reports, seed, POSTGRES_URL, code]));
const journal = new Journal(path.join(path.dirname(TEMPLATE), `bench-${run}.json`));

await prepareTemplate();
const place = await journal.step("Creating the database", createPlace);
console.error(`The run keeps its files in ${place.CRASHDEX_DATA} until it has finished.`);

async function printStep(name: string, work: (stops: number) => Promise<Figure[]>): Promise<void> {
  (await journal.step(name, work)).forEach(printFigure);
}

/** Imports these tenths of the reports. One that was stopped is finished, but its cost is not counted. */
async function importTenths(...tenths: number[]): Promise<ImportCost[]> {
  const costs: ImportCost[] = [];
  for (const nth of tenths) {
    const range = { seed, from: (nth - 1) * tenth + 1, to: nth * tenth };
    const counted = await journal.step(`Importing up to report ${range.to}`, async (stops) => {
      const cost = await measureImport(place, await writeImport(place, range));
      return stops === 0 ? [cost] : [];
    });
    costs.push(...counted);
  }
  return costs;
}

function timeReads(db: Database, url: string, size: number): Promise<Record<string, number>> {
  return journal.step(`Reading among ${size} reports`, async () => ({
    Lookup: await timeLookups(url, seed, size),
    "Search with facets": await p95(searches(seed, size, SAMPLES), (q) =>
      searchReports(db, { q, withFacets: true }),
    ),
    ...(await measurePages(db, url, size)),
  }));
}

async function measureServer(db: Database, url: string): Promise<void> {
  const scan = (size: number): Promise<void> =>
    printStep(`Scoring every crash of ${size} reports`, async () => {
      // Other logs than those of `timeReads`, which the server may still remember.
      const lookupMs = await timeLookups(url, seed, size - 1);
      return compareWithScan(db, pastedLogs(seed, size, SCANNED), { reports: size, lookupMs });
    });
  const costs = await importTenths(1);
  const small = await timeReads(db, url, tenth);
  costs.push(...(await importTenths(2)));
  await scan(2 * tenth);
  costs.push(...(await importTenths(3, 4, 5, 6, 7, 8, 9, 10)));

  const large = await timeReads(db, url, reports);
  for (const [name, time] of Object.entries(large)) {
    const most = name.startsWith("Search") ? 3 : 2;
    printFigure(timesAtMost(most, `${name}, p95`, time, "a tenth", small[name] ?? NaN));
  }
  const { Lookup: lookup = NaN, "Reports list": list = NaN, "Reports list, a deep page": deep = NaN } = large;
  printFigure(timesAtMost(2, "Page 1,000 of Reports, p95", deep, "page 1", list));
  await scan(reports);

  await printStep("Measuring the disk", () => {
    const pool = createPool(place);
    return measureDisk(pool).finally(() => pool.end());
  });
  await printStep("Inserting the same rows plainly", async () =>
    judgeImports(costs, tenth, (await timePlainInserts(place, reports)) / reports),
  );
  await printStep("Looking up during an import", async (stops) => {
    const from = reports + stops * tenth + 1;
    const time = await timeLookupsDuringImport(place, url, { seed, from, to: from + tenth / 2 });
    return [timesAtMost(3, "Lookup during an import, p95", time, "its usual", lookup)];
  });
  await printStep("Sending heavy requests", () => measureHeavyRequests(place, url, { seed, reports }));
}

const db = await connect(place);
const server = await serveBuilt(place, NO_RATE_LIMIT);
try {
  await measureServer(db, server.url);
} finally {
  await server.stop();
  await db.$disconnect();
}
await printStep("Running the command line", () =>
  measureCli(place, pastedLogs(seed, reports, DIFFERENT_LOGS)),
);
await removePlace(place);
journal.remove();
