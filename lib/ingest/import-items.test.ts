import { describe, expect, test } from "vitest";
import { useTestDatabase } from "@/lib/db/testing/database";
import { LIMITS } from "@/lib/model/limits";
import { getReport } from "@/lib/queries/get-report";
import { getStats } from "@/lib/queries/get-stats";
import { searchReports } from "@/lib/queries/search-reports";
import { post, thread } from "@/lib/sources/testing/threads";
import { importItems } from "./import-items";
import { crashLog } from "./testing/crash-log";
import { groupNumbers, recordDecision } from "./testing/derived-state";
import { importThreads } from "./testing/import-threads";

const { db } = useTestDatabase();
const KEY = "example/compiler#1";
const bodies = async (key = KEY) => (await getReport(db, key))?.thread.posts.map(({ body }) => body);

describe("copies", () => {
  test("importing again changes nothing", async () => {
    const report = thread({ body: crashLog("Shift") });
    expect(await importThreads(db, report)).toMatchObject({ added: 1, updated: 0, unchanged: 0 });
    expect(await importThreads(db, report)).toMatchObject({ added: 0, updated: 0, unchanged: 1 });
    expect(await getStats(db)).toEqual({ reports: 1, crashes: 1, groups: 1 });
  });

  test("a newer copy replaces an older even when it is shorter, and never the other way", async () => {
    const older = thread({ body: `secret\n${crashLog("Shift")}`, updatedAt: "2024-01-01T00:00:00.000Z" });
    await importThreads(db, older);
    const newer = thread({ body: "edited", updatedAt: "2024-02-01T00:00:00.000Z" });
    expect(await importThreads(db, newer)).toMatchObject({ updated: 1 });
    expect(await importThreads(db, older)).toMatchObject({ unchanged: 1 });
    expect(await bodies()).toEqual(["edited"]);
    expect(await getStats(db)).toEqual({ reports: 1, crashes: 0, groups: 0 });
  });

  test("with no dates the later import is the newer", async () => {
    await importThreads(db, thread({ body: "first" }));
    await importThreads(db, thread({ body: "second" }));
    expect(await bodies()).toEqual(["second"]);
  });

  test("each field comes from the most trusted copy that has it, whatever the key's case", async () => {
    const closedAt = "2024-01-01T00:00:00.000Z";
    await importThreads(
      db,
      thread({ origin: "mail", key: "EXAMPLE/compiler#1", labels: ["mlir"], body: "mail" }),
    );
    await importThreads(
      db,
      thread({ origin: "api", title: "API", state: "open", body: "api", lacksComments: true }),
    );
    await importThreads(
      db,
      thread({ origin: "page", state: "closed", closedAt, body: "page", comments: ["reply"] }),
    );
    expect((await getReport(db, KEY))?.thread).toMatchObject({
      key: KEY,
      title: "API",
      labels: ["mlir"],
      state: "open",
      closedAt: null,
    });
    expect(await bodies()).toEqual(["api", "reply"]);
  });

  test("NUL and lone surrogates are stored", async () => {
    const text = "a\0b\ud800c";
    const summary = await importThreads(
      db,
      thread({ title: text, labels: [text], body: crashLog(`Shift${text}`) }),
    );
    expect(summary).toMatchObject({ added: 1, failures: [] });
    expect((await getReport(db, KEY))?.title).toBe("a\uFFFDb\uFFFDc");
  });
});

describe("aliases", () => {
  const mail = (id: string, root: string, day: number) =>
    thread({
      origin: "mail",
      key: `mail:${root}`,
      aliases: [`mail:${id}`],
      part: { id, isReply: id !== root },
      title: id,
      posts: [post(id, { createdAt: `2024-01-0${day}T00:00:00.000Z` })],
    });
  const chain = [mail("a", "a", 1), mail("b", "a", 2), mail("c", "b", 3)];

  test.each(["012", "021", "102", "120", "201", "210"])(
    "replies that name only their parent are one report: %s",
    async (order) => {
      for (const index of order) await importThreads(db, chain[Number(index)] ?? thread());
      expect(await db.report.findMany({ select: { key: true, title: true } })).toEqual([
        { key: "mail:a", title: "a" },
      ]);
      expect(await bodies("mail:c")).toEqual(["a", "b", "c"]);
    },
  );

  test("one import counts a thread once", async () => {
    expect(await importThreads(db, ...chain.toReversed())).toMatchObject({ added: 1, updated: 0 });
  });

  test("a transferred issue keeps its old key, and the decisions made under it", async () => {
    await importThreads(
      db,
      thread({ body: crashLog("Shift") }),
      thread({ key: "example/compiler#2", body: crashLog("Rotate") }),
    );
    await recordDecision(db, { kind: "merge", report: KEY, other: "example/compiler#2" });
    await importThreads(
      db,
      thread({ key: "example/linker#7", aliases: [KEY], origin: "api", body: crashLog("Shift") }),
    );
    expect((await getReport(db, KEY))?.key).toBe("example/linker#7");
    expect(await groupNumbers(db)).toEqual([[2, 7]]);
  });

  test("two issues that claim one Bugzilla number stay two", async () => {
    const aliases = ["bugzilla:bugs.example.org/5"];
    await importThreads(db, thread({ key: "example/compiler#2", aliases }));
    await importThreads(db, thread({ aliases }));
    expect(await db.report.count()).toBe(2);
    expect((await getReport(db, "bugzilla:bugs.example.org/5"))?.key).toBe(KEY);
  });
});

describe("bad items", () => {
  test("are named, and lose nothing beside them", async () => {
    const unindexable = `mail:${Array.from({ length: 900 }, (_, i) => (i * 7919 ** 3).toString(36)).join("")}`;
    const summary = await importThreads(
      db,
      thread(),
      thread({ key: unindexable }),
      thread({ key: "example/compiler#2", body: "x".repeat(LIMITS.threadBytes + 1) }),
      thread({ key: "example/compiler#3" }),
    );
    expect(summary).toMatchObject({ added: 2, failed: 2 });
    expect(summary.failures[0]).toEqual({
      name: "example/compiler#2",
      reason: expect.stringContaining("25 MB"),
    });
    expect(summary.failures[1]?.name).toBe(unindexable);
  });

  test("a source that breaks off keeps what it gave", async () => {
    function* items() {
      yield { type: "thread" as const, thread: thread() };
      throw new Error("broke off");
    }
    await expect(importItems(db, items())).rejects.toThrow("broke off");
    expect(await db.report.count()).toBe(1);
  });
});

test("a checkpoint comes only after what precedes it is stored", async () => {
  const seen: unknown[] = [];
  await importItems(
    db,
    [
      { type: "thread", thread: thread() },
      { type: "checkpoint", cursor: "page 2" },
    ],
    {
      onCheckpoint: async (cursor) => void seen.push(cursor, await db.report.count()),
    },
  );
  expect(seen).toEqual(["page 2", 1]);
});

test("a report that its origin deleted goes, and its group takes the next key", async () => {
  await importThreads(
    db,
    ...[1, 2].map((n) => thread({ key: `example/compiler#${n}`, body: crashLog("Shift") })),
  );
  await importItems(db, [{ type: "gone", key: KEY }]);
  expect(await db.group.findMany({ select: { key: true, size: true } })).toEqual([
    { key: "example/compiler#2", size: 1 },
  ]);
  expect(await db.copy.count()).toBe(1);
});

test("a fix that turns out to be an issue does not leave the report searchable as fixed", async () => {
  const claim = (number: number, target: number) =>
    thread({ key: `example/compiler#${number}`, state: "closed", comments: [`Fixed by #${target}.`] });
  await importThreads(db, thread(), claim(2, 1), claim(3, 999));
  const { reports } = await searchReports(db, { q: "is:fixed" });
  expect(reports.map(({ key }) => key)).toEqual(["example/compiler#3"]);
});
