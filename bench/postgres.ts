// npx tsx bench/postgres.ts [CRASHES]: lookups on the PostgreSQL server in TEST_DATABASE_URL.
import assert from "node:assert/strict";
import { serveBuilt } from "@/lib/cli/testing/built-cli";
import { connect } from "@/lib/db/connect";
import { loadCrashes } from "./scale/load-crashes";
import { pastedLogs } from "./support/made-up-reports";
import { figure, ms, p95 } from "./support/measure";
import { get, NO_RATE_LIMIT, paste } from "./support/requests";
import { withScratchDatabase } from "./support/scratch";

const crashes = Number(process.argv[2] ?? 1_000_000);
assert.ok(process.env.TEST_DATABASE_URL, "Set TEST_DATABASE_URL to a PostgreSQL server.");

await withScratchDatabase(async (place) => {
  const db = await connect(place);
  await loadCrashes(db, 1, crashes).finally(() => db.$disconnect());
  const server = await serveBuilt(place, NO_RATE_LIMIT);
  try {
    console.log(await get(`${server.url}/api/v1/stats`));
    const lookup = await p95(pastedLogs(1, crashes, 310), (log) => paste(server.url, log));
    figure("Lookup over HTTP, p95", ms(lookup), "150 ms", lookup < 150);
  } finally {
    await server.stop();
  }
});
