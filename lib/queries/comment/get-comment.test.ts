import { beforeAll, expect, test } from "vitest";
import { useTestDatabase } from "@/lib/db/testing/database";
import { importItems } from "@/lib/ingest/import-items";
import { importThreads } from "@/lib/ingest/testing/import-threads";
import { filesId } from "@/lib/runs";
import { analyzeThread } from "@/lib/signature";
import { addRuns } from "@/lib/store/testing/add-runs";
import { crashLog, crashReport, key } from "@/lib/triage/testing/reports";
import { getFeed } from "../get-feed";
import { getReportJson } from "../get-report";
import { getComment } from "./get-comment";

const { db } = useTestDatabase({ keepRows: true });

const FIX = "1a2b3c4d5e6f708192a3b4c5d6e7f8091a2b3c4d";
const commit = { repo: "example/compiler", hash: FIX };

beforeAll(() =>
  importThreads(
    db,
    crashReport(1, "Alpha", {
      title: "Ask @everyone at https://example.org",
      labels: ["llvm:alpha", "crash-on-valid", "regression:19"],
      state: "closed",
      createdAt: "2024-01-01T00:00:00Z",
      events: [{ type: "closed", at: "2024-02-01T00:00:00Z", actor: null, commit }],
    }),
    crashReport(2, "Alpha", { labels: ["new issue"], createdAt: "2024-01-05T00:00:00Z" }),
    crashReport(3, "Beta", { labels: ["llvm:beta"], createdAt: "2024-01-03T00:00:00Z" }),
  ),
);

test("names the duplicate with its fix, the releases that crash, and component labels only", async () => {
  await addRuns(db, key(2), { "18.1.8": "same-crash", "19.1.7": "same-crash" });
  const { markdown, labels } = await getComment(db, key(2));
  expect(labels).toEqual(["llvm:alpha"]);
  expect(markdown).toContain(`- ${key(1)} \`Ask @everyone at https://example.org\`: fixed by ${FIX}`);
  expect(markdown).toContain("Confirmed on 18.1.8 and 19.1.7, without assertions.");
  expect(markdown).toContain("Suggested labels: `llvm:alpha`");
});

test("says nothing of a crash like no other, and refuses an unknown report", async () => {
  expect(await getComment(db, key(3))).toEqual({ markdown: null, labels: [] });
  await expect(getComment(db, key(99))).rejects.toThrow("There is no report");
});

test("names no saved paste and no report of another project, which may be private", async () => {
  const others = ["local:0a1b2c", "acme/fork#1"].map((other) => ({ ...crashReport(4, "Gamma"), key: other }));
  await importThreads(db, ...others, crashReport(4, "Gamma"), crashReport(5, "Gamma"));
  const { markdown } = await getComment(db, key(5));
  expect(markdown).toContain(key(4));
  expect(markdown).not.toMatch(/local:|acme/);
  await importItems(
    db,
    [...others.map((other) => other.key), key(4), key(5)].map((gone) => ({ type: "gone", key: gone })),
  );
});

test("a search's feed has the newest first, and a group's tells of the fix", async () => {
  const titles = async (request: object) =>
    (await getFeed(db, { q: "", ...request })).entries.map(({ title }) => title);
  expect(await titles({ q: "is:open" })).toEqual([
    `${key(2)}: Crash 2 in Alpha`,
    `${key(3)}: Crash 3 in Beta`,
  ]);
  expect((await titles({ group: key(2) })).map((title) => title.split(":")[0])).toEqual([
    `Fixed by ${FIX.slice(0, 9)}`,
    key(2),
    key(1),
  ]);
});

test("the comment, once posted and imported, is no evidence", async () => {
  const { markdown } = await getComment(db, key(2));
  await importThreads(db, crashReport(3, "Beta", { comments: [markdown ?? ""] }));
  expect(await getReportJson(db, key(3))).toMatchObject({ links: [], fixes: [] });
});

const SOURCE = "struct S { int n; };\nint f(S s) { return s.m; }";
const ERROR = "repro.cpp:2:23: error: no member named 'm' in 'S'";

async function importReproducer(number: number, bug: string, comments: string[] = []): Promise<string> {
  const slug = `llvm/llvm-project#${number}`;
  const body = ["```cpp", SOURCE, "```", "```", "clang++ -c a.cpp", "```", "```", crashLog(bug), "```"].join(
    "\n",
  );
  await importThreads(db, crashReport(number, bug, { key: slug, body, comments }));
  const { reproducers } = analyzeThread(crashReport(number, bug, { key: slug, body }));
  return filesId(reproducers[0] ?? { files: [] });
}

test("a regression gets its label, the command, a link, the crash and the commit that was blamed", async () => {
  const [slug, command] = ["llvm/llvm-project#20", "clang++ -c repro.cpp"];
  const reproducer = await importReproducer(20, "Delta", [`This bisects to ${FIX}`]);
  const outcomes = { "20.1.8": "no-crash", "21.1.8-acme-secret": "same-crash" } as const;
  await addRuns(db, slug, outcomes, { reproducer, command, output: crashLog("Delta") });
  const { markdown, labels } = await getComment(db, slug);
  expect(labels).toEqual(["regression:21"]);
  expect(markdown).toContain(
    `It is a regression in 21: it does not crash on 20.1.8. This thread traces it to ${FIX}.`,
  );
  expect(markdown).toMatch(
    /\(https:\/\/godbolt.org\/clientstate\/[\w-]+\)\):\n\n```\nclang\+\+ -c repro.cpp\n/,
  );
  expect(markdown).toMatch(/Delta lost a use"\nllvm::DeltaCombiner::rewriteUsesDelta\n/);
  expect(markdown).not.toMatch(/secret|PrintStackTrace/);
});

test("a newer release's error shows a crash on invalid code", async () => {
  const slug = "llvm/llvm-project#21";
  const shared = { reproducer: await importReproducer(21, "Epsilon"), command: "clang++ -c repro.cpp" };
  await addRuns(db, slug, { "20.1.8": "same-crash" }, shared);
  await addRuns(db, slug, { "21.1.8": "no-crash" }, { ...shared, ending: "exit 1", output: ERROR });
  const { markdown, labels } = await getComment(db, slug);
  expect(labels).toEqual(["crash-on-invalid"]);
  expect(markdown).toContain("21.1.8 rejects the code: `error: no member named 'm' in 'S'`");
});

test("an older release that lacks the feature shows no regression, and a compiler's limit no invalid code", async () => {
  const slug = "llvm/llvm-project#22";
  const shared = { reproducer: await importReproducer(22, "Eta"), command: "clang++ -c repro.cpp" };
  const output = "repro.cpp:2:14: error: cannot compile this scalar expression yet";
  await addRuns(db, slug, { "20.1.8": "no-crash" }, { ...shared, ending: "exit 1", output: ERROR });
  await addRuns(db, slug, { "21.1.8": "same-crash" }, { ...shared, output });
  const { markdown, labels } = await getComment(db, slug);
  expect(labels).toEqual([]);
  expect(markdown).toContain("It does not crash on 20.1.8, but there the code is rejected");
});

test("a back end's label goes only to a crash on that target", async () => {
  const on = (number: number, target: string, labels: string[] = []) => {
    const body = ["```", crashLog("Theta").replace("input.ll", `-mtriple=${target} input.ll`), "```"].join(
      "\n",
    );
    return crashReport(number, "Theta", { key: `llvm/llvm-project#${number}`, body, labels });
  };
  const labelled = [50, 51, 52].map((number) => on(number, "aarch64", ["backend:AArch64", "llvm:theta"]));
  await importThreads(db, ...labelled, on(53, "aarch64"), on(54, "x86_64"));
  expect((await getComment(db, "llvm/llvm-project#53")).labels).toEqual(["backend:AArch64", "llvm:theta"]);
  expect((await getComment(db, "llvm/llvm-project#54")).labels).toEqual(["llvm:theta"]);
});

test("an original is not told of the reports that were closed as its duplicates", async () => {
  await importThreads(db, crashReport(60, "Iota"), crashReport(61, "Iota"));
  expect((await getComment(db, key(60))).markdown).toContain(key(61));
  await importThreads(db, crashReport(61, "Iota", { state: "closed", comments: ["Duplicate of #60"] }));
  expect((await getComment(db, key(60))).markdown).toBeNull();
});

test("verifier failures lend each other no label", async () => {
  const body =
    "```\nInstruction does not dominate all uses!\nLLVM ERROR: Broken module found, compilation aborted!\n```";
  const failing = (number: number, labels: string[]) => crashReport(number, "Zeta", { body, labels });
  await importThreads(db, failing(30, ["llvm:zeta"]), failing(31, ["llvm:zeta"]), failing(32, []));
  expect((await getComment(db, key(32))).labels).toEqual([]);
});

test("a verifier's failure after one pass alone gets the label of that pass's crashes", async () => {
  const running = (passes: string, pass: string) =>
    `Stack dump:\n0.\tProgram arguments: opt -passes=${passes} a.ll\n1.\tRunning pass "${pass}" on module "a.ll"`;
  const posting = (number: number, log: string, labels: string[] = []) =>
    crashReport(number, "Zeta", { body: ["```", log, "```"].join("\n"), labels });
  const broken = (passes: string) =>
    `LLVM ERROR: Broken module found, compilation aborted!\n${running(passes, "verify")}`;
  const inZeta = `LLVM ERROR: lost a use\n${running("zeta", "zeta")}`;
  await importThreads(
    db,
    ...[30, 31, 32, 33, 34, 35].map((number) => posting(number, inZeta, ["llvm:zeta"])),
    posting(40, broken("zeta")),
    posting(41, broken("zeta,eta")),
  );
  expect((await getComment(db, key(40))).labels).toEqual(["llvm:zeta"]);
  expect((await getComment(db, key(41))).labels).toEqual([]);
});
