import { expect, test } from "vitest";
import { importThreads } from "@/lib/ingest/testing/import-threads";
import { getReport, toReportJson } from "@/lib/queries/get-report";
import { getStats } from "@/lib/queries/get-stats";
import { thread } from "@/lib/sources/testing/threads";
import { useCli } from "./testing/run-cli";

const { db, run } = useCli();

async function example(number: number) {
  const report = await getReport(db, `crashdex/examples#${number}`);
  return report && toReportJson(report);
}

test("the examples show what they claim, and removing them leaves other reports", async () => {
  await importThreads(db, thread({ key: "acme/compiler#1" }));
  const before = await getStats(db);

  expect(JSON.parse((await run(["demo", "--json"])).stdout)).toMatchObject({ added: 12, failed: 0 });
  const groups = await Promise.all([2, 3, 4].map(async (number) => (await example(number))?.group));
  expect(groups).toEqual(["crashdex/examples#1", "crashdex/examples#1", "crashdex/examples#4"]);
  expect((await example(1))?.fixes).toMatchObject([
    { status: "confirmed", backports: [{ branch: "release/20.x" }] },
  ]);
  expect((await example(5))?.reproducers[0]?.text).toContain("define i32 @scale()");
  expect((await example(8))?.pipelines[0]?.passes.map((pass) => pass.crashed)).toEqual([false, true, false]);
  expect(await example(6)).toMatchObject({ goneSince: "22.1.8", runs: { length: 5 } });
  expect((await example(4))?.runs.map(({ outcome }) => outcome)).toEqual(Array(6).fill("same-crash"));

  expect(JSON.parse((await run(["demo", "--remove", "--json"])).stdout)).toEqual({ removed: 12 });
  expect(await getStats(db)).toEqual(before);
  expect(await db.run.count()).toBe(0);
});
