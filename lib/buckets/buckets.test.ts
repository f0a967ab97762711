import { describe, expect, test } from "vitest";
import { type RecordRequest, wordTeamRecord } from "@/lib/contract/buckets";
import type { MatchRequest } from "@/lib/contract/match";
import { useTestDatabase } from "@/lib/db/testing/database";
import { importItems } from "@/lib/ingest/import-items";
import { importThreads } from "@/lib/ingest/testing/import-threads";
import { lookUp } from "@/lib/queries/look-up";
import { searchReports } from "@/lib/queries/search-reports";
import { crashLog, crashReport } from "@/lib/triage/testing/reports";
import { changeBucket, getBucket, listBuckets } from "./buckets";
import { lookUpWithBuckets } from "./find-bucket";
import { recordLog } from "./record-log";

const { db } = useTestDatabase({ keepRows: true });

const FIX = "1a2b3c4d5e6f708192a3b4c5d6e7f8091a2b3c4d";
const upstreamKey = (number: number) => `llvm/llvm-project#${number}`;
const input = (name: string, text: string) => ({ name, base64: Buffer.from(text).toString("base64") });

/** One run, of one log for each bug. Gives what `--fail-on` reads. */
async function run(name: string, bugs: string[], options: Partial<RecordRequest> = {}) {
  const novelties = [];
  for (const bug of bugs) {
    const { crashes } = await recordLog(db, {
      name,
      text: crashLog(bug),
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

function importFixed(number: number, bug: string, hash = FIX) {
  const [date, commit] = ["2024-10-01T00:00:00Z", { repo: "llvm/llvm-project", hash }];
  const events = [{ type: "closed" as const, at: date, actor: null, commit }];
  return importItems(db, [
    { type: "commit", commit: { ...commit, date, parents: null, author: null, message: "Keep the use" } },
    {
      type: "thread",
      thread: crashReport(number, bug, { key: upstreamKey(number), state: "closed", events }),
    },
  ]);
}

async function markSeen(name: string) {
  await changeBucket(db, { action: "seen", ids: (await listBuckets(db, name)).buckets.map(({ id }) => id) });
}

/** How many buckets these logs make. */
async function bucketsOf(name: string, logs: (string | Partial<RecordRequest>)[]) {
  for (const log of logs) await run(name, ["Any"], typeof log === "string" ? { text: log } : log);
  return (await listBuckets(db, name)).buckets.length;
}

test("a crash is new in every run and under every name, until a person marks it as seen", async () => {
  expect(await run("nightly", ["Alpha", "Alpha", "Beta"])).toEqual(["new", "new", "new"]);
  expect(await run("nightly", ["Alpha"])).toEqual(["new"]);
  expect(await run("fuzz", ["Alpha"])).toEqual(["new"]);
  expect(await states("nightly")).toEqual([
    ["new", 3],
    ["new", 1],
  ]);
  await markSeen("fuzz");
  expect(await run("nightly", ["Alpha", "Beta"])).toEqual(["known", "new"]);
  expect(await states("nightly")).toEqual([
    ["new", 2],
    ["seen-before", 4],
  ]);
  await changeBucket(db, { id: (await soleBucket("fuzz")).id, action: "reset" });
  expect(await run("fuzz", ["Alpha"])).toEqual(["new"]);
});

test("a bucket is new while any of its logs is only likely known", async () => {
  await importThreads(db, crashReport(9, "Iota", { key: upstreamKey(9) }));
  const asLikely = async (request: MatchRequest) => {
    const lookup = await lookUp(db, request);
    const crashes = lookup.crashes.map((crash) => ({
      ...crash,
      novelty: "likely" as const,
      matches: crash.matches.map((match) => ({ ...match, verdict: "likely" as const })),
    }));
    return { ...lookup, crashes };
  };
  expect(await run("likely", ["Iota"])).toEqual(["known"]);
  const text = `another input\n${crashLog("Iota")}`;
  expect((await recordLog(db, { name: "likely", text }, asLikely)).crashes).toMatchObject([
    { novelty: "likely" },
  ]);
  expect(await soleBucket("likely")).toMatchObject({ state: "new", log: text, upstream: { isSure: false } });
  await markSeen("likely");
  expect((await recordLog(db, { name: "likely", text }, asLikely)).crashes).toMatchObject([
    { novelty: "known" },
  ]);
});

test("with no symbols and no message, the offsets tell crashes apart", async () => {
  const stripped = ({
    tool = "clang",
    phase = "parsing function body 'f'",
    offset = "3a2b111",
    base = "55d0",
  }) =>
    [
      "Stack dump:",
      `0.\tProgram arguments: /opt/bin/${tool} -c ${base}.c`,
      `1.\t${base}.c:1:1: ${phase}`,
      ` #0 0x0000${base}01a2b3c4 (/opt/bin/${tool}+0x1a2b3c4)`,
      ` #1 0x00007f000004${base} (/lib/x86_64-linux-gnu/libc.so.6+0x4${base})`,
      ` #2 0x0000${base}0${offset} (/opt/bin/${tool}+0x${offset})`,
    ].join("\n");
  expect(
    await bucketsOf("stripped", [{}, { base: "5612", phase: "parsing function body 'g'" }].map(stripped)),
  ).toBe(1);
  const others = [
    { phase: "LLVM IR generation of declaration 'f'" },
    { tool: "clang-tidy" },
    { offset: "2000999" },
  ];
  expect(await bucketsOf("stripped", others.map(stripped))).toBe(4);
});

test("a broad signature makes a bucket for each input and place", async () => {
  const confused = (place: string) => `${place}: confused by earlier errors, bailing out`;
  expect(await bucketsOf("broad", ["a.c:8", "/night/2/a.c:8", "a.c:30", "b.c:8"].map(confused))).toBe(3);
  expect(new Set((await listBuckets(db, "broad")).buckets.map(({ title }) => title)).size).toBe(3);

  const fuzzed = (text: string) => ({ text: confused("case.c:1"), input: input("case.c", text) });
  expect(await bucketsOf("fuzzed", [confused("case.c:1"), fuzzed("int a;"), fuzzed("int a;")])).toBe(1);
  expect(await bucketsOf("fuzzed", [fuzzed("int b;")])).toBe(2);
});

test("deaths that name no input are told apart by their logs' names", async () => {
  const text = "collect2: fatal error: ld terminated with signal 11 [Segmentation fault]";
  expect(
    await bucketsOf(
      "silent",
      ["a.log", "b.log", "a.log"].map((logName) => ({ text, logName })),
    ),
  ).toBe(2);

  const [ignored] = (await listBuckets(db, "silent")).buckets;
  await changeBucket(db, { id: ignored!.id, action: "ignore" });
  await db.bucket.updateMany({ where: { log: text }, data: { rulesVersion: 0 } });
  expect(await states("silent"), "after an upgrade").toEqual([
    ["new", 1],
    ["ignored", 2],
  ]);
});

test("the lines kept of a long log still name a silent death's input", async () => {
  const death = "clang -c deep.c -o deep.o\nmake: *** [Makefile:2: deep.o] Segmentation fault";
  await bucketsOf("excerpt", [`${"Building\n".repeat(10_000)}${death}`]);
  expect((await soleBucket("excerpt")).crash?.source).toBe("deep.c");
});

test("a signature whose reports had different fixes makes a bucket for each input", async () => {
  const logs = ["a.ll", "b.ll"].map((name) => crashLog("Kappa").replace("input.ll", name));
  expect(await bucketsOf("contested", logs)).toBe(1);
  await importFixed(20, "Kappa", "2".repeat(39) + "a");
  await importFixed(21, "Kappa", "3".repeat(39) + "a");
  expect(await bucketsOf("contested", logs)).toBe(2);
});

describe("a fatal error is one bucket with a stack, with no symbols and with no stack", () => {
  const bare = (bug: string) => `LLVM ERROR: ${bug} and RV64 can't be combined`;
  const withStack = (bug: string, frames: string[]) =>
    [
      bare(bug),
      "Stack dump:",
      "0.\tProgram arguments: llc -mtriple=riscv64 a.ll",
      ...frames.map(
        (frame, index) => ` #${index} 0x00007f29b4d3c88d ${frame} (/lib/libLLVM.so.19.1+0xf3c8${index})`,
      ),
    ].join("\n");
  const named = (bug: string, top = "llvm::RISCVFeatures::validate") =>
    withStack(bug, [`${top}(int)`, "llvm::RISCVSubtarget::initialize(int)", "main"]);
  const nameless = (bug: string) => withStack(bug, ["", "", "", ""]);

  test.each([
    ["Up", [bare, nameless, named, bare]],
    ["Down", [named, nameless, bare, named]],
  ])("in either order (%s)", async (bug, forms) => {
    expect(
      await bucketsOf(
        bug,
        forms.map((form) => form(bug)),
      ),
    ).toBe(1);
    expect((await soleBucket(bug)).log).toBe(named(bug));
  });

  test("but the bare message joins no two stacks", async () => {
    const [one, other] = [named("Two"), named("Two", "llvm::RISCVABI::compute")];
    expect(await bucketsOf("two", [bare("Two"), one, other])).toBe(2);
    expect(await bucketsOf("two", [bare("Two"), named("Two", "llvm::RISCVISAInfo::parse")])).toBe(4);
  });
});

test("a signed-in lookup finds the bucket, and counts nothing", async () => {
  await run("team", ["Lambda", "Lambda"]);
  const { id } = await soleBucket("team");
  await changeBucket(db, { id, action: "file", report: upstreamKey(30) });
  const text = `${crashLog("Lambda")}\n${crashLog("Mu")}`;
  const { crashes } = await lookUpWithBuckets(db, { text }, (request) => lookUp(db, request));
  expect(crashes.map(({ bucket }) => bucket && wordTeamRecord(bucket))).toEqual([
    "seen in team, 2 times, filed as llvm/llvm-project#30",
    undefined,
  ]);
  expect(crashes[0]).not.toHaveProperty("detail");
  expect((await soleBucket("team")).count).toBe(2);
});

test("nothing that was recorded can be searched for or matched", async () => {
  await run("private", ["Secret"]);
  expect((await searchReports(db, { q: "SecretCombiner" })).total).toBe(0);
  const [found] = (await lookUp(db, { text: crashLog("Secret") })).crashes;
  expect(found).toMatchObject({ novelty: "new" });
  expect(found?.bucket).toBeUndefined();
  expect(JSON.stringify(found?.matches)).not.toContain("Secret");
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
  await markSeen("follow");

  expect(await run("follow", ["Epsilon"], { build: "21.1.0" })).toEqual(["new"]);
  expect(await states("follow")).toEqual([["new", 3]]);
  await markSeen("follow");
  expect(await run("follow", ["Epsilon"], { build: "21.1.0" })).toEqual(["known"]);
  await run("follow", ["Epsilon"], { build: "18.1.8" });
  expect(await states("follow")).toEqual([["seen-before", 5]]);
});

test("a maintainer ignores a bucket, files it as a report that comes later, and deletes it", async () => {
  await run("decide", ["Eta"], { build: "18.1.8" });
  const { id } = await soleBucket("decide");
  await changeBucket(db, { id, action: "ignore" });
  expect(await run("decide", ["Eta"])).toEqual(["known"]);
  expect(await states("decide")).toEqual([["ignored", 2]]);

  await expect(changeBucket(db, { id, action: "file", report: "soon" })).rejects.toThrow("names no report");
  await changeBucket(db, { id, action: "file", report: "https://github.com/llvm/llvm-project/issues/2" });
  expect(await soleBucket("decide")).toMatchObject({ state: "known-upstream", filedAs: upstreamKey(2) });
  await importFixed(2, "WordedOtherwise");
  expect(await soleBucket("decide")).toMatchObject({ state: "fixed-upstream", upstream: { fix: FIX } });

  await changeBucket(db, { id, action: "ignore" });
  expect(await soleBucket("decide")).toMatchObject({ state: "ignored", filedAs: upstreamKey(2) });
  await changeBucket(db, { id, action: "reset" });
  expect(await soleBucket("decide")).toMatchObject({ state: "fixed-upstream", filedAs: upstreamKey(2) });

  await changeBucket(db, { id, action: "reset" });
  expect(await states("decide")).toEqual([["new", 2]]);
  await changeBucket(db, { id, action: "delete" });
  await expect(changeBucket(db, { id, action: "ignore" })).rejects.toThrow("No single bucket");
});

test("buckets outlast a change of rules, and those that become one crash are joined", async () => {
  const underOldRules = (identity: string) =>
    db.bucket.updateMany({
      where: { signature: { contains: "Theta" } },
      data: { identity, aliases: [], signature: "old" },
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
