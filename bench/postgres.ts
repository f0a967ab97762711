// npx tsx bench/postgres.ts [CRASHES]: lookups on the PostgreSQL server in TEST_DATABASE_URL.
// The reports are a crash each and nothing else, so that a million import in reasonable time.
import assert from "node:assert/strict";
import { pipeline } from "node:stream/promises";
import { once } from "node:events";
import { serveBuilt, startBuilt } from "@/lib/cli/testing/built-cli";
import { pastedLogs, reportLines } from "./support/made-up-reports";
import { figure, ms, p95, timed } from "./support/measure";
import { get, NO_RATE_LIMIT, paste } from "./support/requests";
import { withScratchDatabase } from "./support/scratch";

const crashes = Number(process.argv[2] ?? 1_000_000);
assert.ok(process.env.TEST_DATABASE_URL, "Set TEST_DATABASE_URL to a PostgreSQL server.");

await withScratchDatabase(async (place) => {
  const importer = startBuilt(place, ["import", "-"]);
  importer.stdout.resume();
  importer.stderr.pipe(process.stderr);
  const lines = reportLines({ seed: 1, from: 1, to: crashes, isLean: true });
  const imported = await timed(() => Promise.all([once(importer, "close"), pipeline(lines, importer.stdin)]));
  assert.equal(importer.exitCode, 0);

  const server = await serveBuilt(place, NO_RATE_LIMIT);
  try {
    console.log(
      `Imported at ${((crashes / imported.ms) * 1_000).toFixed(0)} reports/s: ${await get(`${server.url}/api/v1/stats`)}`,
    );
    const lookup = await p95(pastedLogs(1, crashes, 310), (log) => paste(server.url, log));
    figure("Lookup over HTTP, p95", ms(lookup), "150 ms", lookup < 150);
  } finally {
    await server.stop();
  }
});
