import { expect, test } from "vitest";
import type { RecordRequest } from "@/lib/contract/buckets";
import { useTestDatabase } from "@/lib/db/testing/database";
import { importItems } from "@/lib/ingest/import-items";
import { importThreads } from "@/lib/ingest/testing/import-threads";
import { lookUp } from "@/lib/queries/look-up";
import { searchReports } from "@/lib/queries/search-reports";
import { crashLog, crashReport } from "@/lib/triage/testing/reports";
import { changeBucket, getBucket, listBuckets } from "./buckets";
import { recordLog } from "./record-log";

const { db } = useTestDatabase({ keepRows: true });

const FIX = "1a2b3c4d5e6f708192a3b4c5d6e7f8091a2b3c4d";
const upstreamKey = (number: number) => `llvm/llvm-project#${number}`;
const input = (name: string, text: string) => ({ name, base64: Buffer.from(text).toString("base64") });

/** One run, of one log for each bug. Gives what `--fail-on` reads. */
async function run(name: string, bugs: string[], options: Partial<RecordRequest> = {}) {
  const novelties = [];
  for (const [index, bug] of bugs.entries()) {
    const { crashes } = await recordLog(db, {
      name,
      text: crashLog(bug),
      startsRun: index === 0,
      ...options,
    });
    novelties.push(...crashes.map(({ novelty }) => novelty));
  }
  return novelties;
}

const states = async (name: string) =>
  (await listBuckets(db, name)).buckets.map(({ state, count }) => [state, count]);

async function soleBucket(name: string) {
  const { buckets } = await listBuckets(db, name);
  expect(buckets).toHaveLength(1);
  return (await getBucket(db, buckets[0]?.id.slice(0, 8) ?? "")) ?? expect.unreachable();
}

function importFixed(number: number, bug: string) {
  const [date, commit] = ["2024-10-01T00:00:00Z", { repo: "llvm/llvm-project", hash: FIX }];
  const events = [{ type: "closed" as const, at: date, actor: null, commit }];
  return importItems(db, [
    { type: "commit", commit: { ...commit, date, parents: null, author: null, message: "Keep the use" } },
    {
      type: "thread",
      thread: crashReport(number, bug, { key: upstreamKey(number), state: "closed", events }),
    },
  ]);
}

test("a crash is new for the whole of its first run, and under no other name", async () => {
  expect(await run("nightly", ["Alpha", "Alpha", "Beta"])).toEqual(["new", "new", "new"]);
  expect(await run("fuzz", ["Alpha"])).toEqual(["known"]);
  expect(await states("fuzz")).toEqual([["seen-before", 1]]);
  expect(await states("nightly")).toEqual([
    ["new", 2],
    ["new", 1],
  ]);
  expect(await run("nightly", ["Alpha", "Gamma"])).toEqual(["known", "new"]);
  expect(await states("nightly")).toEqual([
    ["new", 1],
    ["seen-before", 3],
    ["seen-before", 1],
  ]);
});

test("one crash with no symbols hides no other, and its repeat is only likely", async () => {
  const stripped = ({
    tool = "clang",
    phase = "parsing function body 'f'",
    offset = "3a2b111",
    base = "55d0",
  }) =>
    run("stripped", ["Any"], {
      text: [
        "Stack dump:",
        `0.\tProgram arguments: /opt/bin/${tool} -c ${base}.c`,
        `1.\t${base}.c:1:1: ${phase}`,
        ` #0 0x0000${base}01a2b3c4 (/opt/bin/${tool}+0x1a2b3c4)`,
        ` #1 0x00007f000004${base} (/lib/x86_64-linux-gnu/libc.so.6+0x4${base})`,
        ` #2 0x0000${base}0${offset} (/opt/bin/${tool}+0x${offset})`,
      ].join("\n"),
    });
  expect(await stripped({})).toEqual(["new"]);
  expect(await stripped({ base: "5612", phase: "parsing function body 'g'" })).toEqual(["likely"]);
  expect(await stripped({ phase: "LLVM IR generation of declaration 'f'" })).toEqual(["new"]);
  expect(await stripped({ tool: "clang-tidy" })).toEqual(["new"]);
  expect(await stripped({ offset: "2000999" })).toEqual(["new"]);
});

test("nothing that was recorded can be searched for or matched", async () => {
  await run("private", ["Secret"]);
  expect((await searchReports(db, { q: "SecretCombiner" })).total).toBe(0);
  expect((await lookUp(db, { text: crashLog("Secret") })).crashes).toMatchObject([
    { novelty: "new", matches: [] },
  ]);
});

test("a bucket keeps the smallest input, with that input's log, and its builds", async () => {
  for (const [name, text, build] of [
    ["a.ll", "a medium input", "19.1.7"],
    ["b.ll", "tiny", "20.1.8"],
    ["c.ll", "the longest of the three inputs", "19.1.7"],
  ] as const) {
    await run("inputs", ["Delta"], {
      text: crashLog("Delta").replace("input.ll", name),
      input: input(name, text),
      build,
    });
  }
  await run("other", ["Delta"], {
    text: `${crashLog("Delta")}\n${crashLog("Zeta")}`,
    input: input("d.ll", "x"),
  });
  expect(await soleBucket("inputs")).toMatchObject({
    input: { name: "b.ll", text: "tiny" },
    crash: { command: expect.stringContaining("b.ll") as string },
    builds: ["19.1.7", "20.1.8"],
  });
});

test("a bucket follows its report from known to fixed, and is new again once on a build with the fix", async () => {
  await run("follow", ["Epsilon"], { build: "18.1.8" });
  await importThreads(db, crashReport(1, "Epsilon", { key: upstreamKey(1) }));
  expect(await soleBucket("follow")).toMatchObject({
    state: "known-upstream",
    upstream: { report: upstreamKey(1) },
  });
  await importFixed(1, "Epsilon");
  expect(await soleBucket("follow")).toMatchObject({ state: "fixed-upstream", upstream: { fix: FIX } });
  expect(await run("follow", ["Epsilon"], { build: "18.1.8" })).toEqual(["known"]);

  expect(await run("follow", ["Epsilon"], { build: "21.1.0" })).toEqual(["new"]);
  expect(await states("follow")).toEqual([["new", 3]]);
  expect(await run("follow", ["Epsilon"], { build: "21.1.0" })).toEqual(["known"]);
  await run("follow", ["Epsilon"], { build: "18.1.8" });
  expect(await states("follow")).toEqual([["seen-before", 5]]);
});

test("a maintainer ignores a bucket, files it as a report that comes later, and deletes it", async () => {
  await run("decide", ["Eta"], { build: "18.1.8" });
  const { id } = await soleBucket("decide");
  await changeBucket(db, { id, action: "ignore" });
  expect(await run("decide", ["Eta"], { startsRun: false })).toEqual(["known"]);
  expect(await states("decide")).toEqual([["ignored", 2]]);

  await expect(changeBucket(db, { id, action: "file", report: "soon" })).rejects.toThrow("names no report");
  await changeBucket(db, { id, action: "file", report: "https://github.com/llvm/llvm-project/issues/2" });
  expect(await soleBucket("decide")).toMatchObject({ state: "known-upstream", filedAs: upstreamKey(2) });
  await importFixed(2, "WordedOtherwise");
  expect(await soleBucket("decide")).toMatchObject({ state: "fixed-upstream", upstream: { fix: FIX } });

  await changeBucket(db, { id, action: "reset" });
  expect(await states("decide")).toEqual([["new", 2]]);
  await changeBucket(db, { id, action: "delete" });
  await expect(changeBucket(db, { id, action: "ignore" })).rejects.toThrow("No single bucket");
});

test("buckets outlast a change of rules, and those that become one crash are joined", async () => {
  const underOldRules = (identity: string) =>
    db.bucket.updateMany({
      where: { signature: { contains: "Theta" } },
      data: { identity, signature: "old" },
    });
  await run("rules", ["Theta", "Theta"]);
  await changeBucket(db, { id: (await soleBucket("rules")).id, action: "ignore" });
  await underOldRules("first");
  await run("rules", ["Theta"], { input: input("small.ll", "x") });
  await underOldRules("second");
  await db.bucket.updateMany({ where: { signature: "old" }, data: { rulesVersion: 0 } });

  expect(await run("rules", ["Theta"])).toEqual(["known"]);
  expect(await soleBucket("rules")).toMatchObject({
    state: "ignored",
    count: 4,
    inputName: "small.ll",
    signature: expect.stringContaining("Theta") as string,
  });
});
