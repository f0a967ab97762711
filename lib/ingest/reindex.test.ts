import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { connect } from "@/lib/db/connect";
import { emptyDatabase, useTestDatabase } from "@/lib/db/testing/database";
import { writeLocked } from "@/lib/db/write-locked";
import { getCoverage } from "@/lib/queries/get-coverage";
import { thread } from "@/lib/sources/testing/threads";
import { toCopy } from "@/lib/store/copy";
import { importItems } from "./import-items";
import { catchUp, reindex } from "./reindex";
import { storeCopies } from "./store-copies";
import { crashLog } from "./testing/crash-log";
import { derivedState, groupNumbers, recordDecision } from "./testing/derived-state";
import { importThreads } from "./testing/import-threads";

const { db, place } = useTestDatabase();

const number = fc.integer({ min: 1, max: 7 });
const key = number.map((n) => `example/compiler#${n}`);
const remark = fc.oneof(
  number.map((n) => `Duplicate of #${n}`),
  fc.constantFrom("a", "b").map((digit) => `Fixed by ${`${digit}1`.repeat(20)}`),
);
const report = fc
  .record({
    key,
    body: fc.constantFrom(crashLog("Shift"), crashLog("Shift"), crashLog("Rotate"), "No crash."),
    comments: fc.array(remark, { maxLength: 1 }),
    state: fc.constant("closed" as const),
  })
  .map(thread);

const step = fc.oneof(
  { weight: 8, arbitrary: fc.array(report, { minLength: 1, maxLength: 3 }).map((threads) => ({ threads })) },
  { weight: 1, arbitrary: key.map((gone) => ({ gone })) },
  { weight: 1, arbitrary: fc.record({ kind: fc.constant("merge" as const), report: key, other: key }) },
  {
    weight: 1,
    arbitrary: fc.record({ kind: fc.constant("separate" as const), report: key, others: fc.tuple(key) }),
  },
  { weight: 1, arbitrary: fc.record({ kind: fc.constant("mark-broad" as const), report: key }) },
);

test("after any imports, edits, deletions and decisions, the result equals reindex", async () => {
  const property = fc.asyncProperty(fc.array(step, { minLength: 6, maxLength: 10 }), async (steps) => {
    await emptyDatabase(db);
    for (const next of steps) {
      if ("threads" in next) expect((await importThreads(db, ...next.threads)).failures).toEqual([]);
      else if ("gone" in next) await importItems(db, [{ type: "gone", key: next.gone }]);
      else await recordDecision(db, next);
    }
    const stepByStep = await derivedState(db);
    await db.group.deleteMany();
    await db.report.updateMany({ data: { groupSlug: null } });
    await reindex(db);
    expect(await derivedState(db)).toEqual(stepByStep);
  });
  await fc.assert(property, { seed: 1, numRuns: 20, endOnFailure: true });
});

test("two importers at once, in opposite orders, end like one", async () => {
  const distinct = fc
    .sample(report, { seed: 2, numRuns: 30 })
    .map((each, n) => ({ ...each, key: `example/compiler#${n + 1}` }));
  expect((await importThreads(db, ...distinct)).added).toBe(30);
  const alone = await derivedState(db);
  await emptyDatabase(db);

  const second = await connect(place);
  await Promise.all(
    [db, second].map(async (client, index) => {
      for (const each of index === 0 ? distinct : distinct.toReversed()) await importThreads(client, each);
    }),
  ).finally(() => second.$disconnect());
  expect(await derivedState(db)).toEqual(alone);
});

test("what older rules made is derived again", async () => {
  await importThreads(
    db,
    ...[1, 2].map((n) => thread({ key: `example/compiler#${n}`, body: crashLog("Shift") })),
  );
  const current = await derivedState(db);
  await db.$executeRaw`UPDATE "Report" SET "rulesVersion" = "rulesVersion" - 1, "signatureHash" = slug, "groupSlug" = slug`;
  expect(await groupNumbers(db)).toEqual([[1], [2]]);
  expect(await catchUp(db)).toBe(2);
  expect(await derivedState(db)).toEqual(current);
  expect(await catchUp(db)).toBe(0);
});

test("a report that cannot be read is set aside with its copy, and stops nothing", async () => {
  const threads = [1, 2, 3].map((n) => thread({ key: `example/compiler#${n}`, body: crashLog("Shift") }));
  await importThreads(db, ...threads);
  await db.copy.updateMany({ where: { slug: "example/compiler#2" }, data: { content: '{"origin":"json"}' } });
  await db.report.updateMany({ data: { rulesVersion: 0 } });

  const onSetAside = vi.fn();
  await catchUp(db, { onSetAside });
  expect(onSetAside.mock.calls).toEqual([["example/compiler#2", expect.any(String)]]);
  expect([await groupNumbers(db), await db.copy.count()]).toEqual([[[1, 3]], 3]);
  expect(await catchUp(db)).toBe(0);
  expect((await getCoverage(db)).warnings).toContainEqual(
    expect.stringContaining("1 report could not be read"),
  );

  await db.unread.updateMany({ data: { failedUnder: 0 } });
  await catchUp(db, { onSetAside });
  expect(onSetAside, "newer rules try it again").toHaveBeenCalledTimes(2);
});

test("a copy that arrives while its report is being read wins over that reading", async () => {
  const titled = (title: string) => thread({ key: "example/compiler#1", title });
  await importThreads(db, titled("Old"));
  const jobs = await import("./derive-report");
  const derive = vi.spyOn(jobs, "deriveInWorker").mockImplementationOnce(async (old) => {
    // This would wait for ever if the reading held the write lock.
    await writeLocked(db, (tx) => storeCopies(tx, [toCopy(titled("New"))]));
    return jobs.deriveReport(old);
  });
  onTestFinished(() => derive.mockRestore());
  await reindex(db);
  expect(await db.report.findFirst()).toMatchObject({ title: "New" });
});
