import { expect, test } from "vitest";
import { useTestDatabase } from "@/lib/db/testing/database";
import { changeFor, commentFor, oneForEachPair, type Suggestion } from "@/lib/decisions/suggestion";
import { importItems } from "@/lib/ingest/import-items";
import { reindex } from "@/lib/ingest/reindex";
import { settle } from "@/lib/ingest/settle";
import { importThreads } from "@/lib/ingest/testing/import-threads";
import { addRuns } from "@/lib/store/testing/add-runs";
import { decide } from "@/lib/triage/decide";
import { crashLog, crashReport, key } from "@/lib/triage/testing/reports";
import { undo } from "@/lib/triage/undo";
import { lastVisit, recordVisit } from "@/lib/triage/visits";
import { getQueuePage } from "./get-queue-page";
import { getSides } from "./get-sides";
import type { Scope } from "./scope";

const { db } = useTestDatabase();

async function queue(scope: Scope = {}) {
  const { suggestions, next } = await getQueuePage(db, scope);
  return oneForEachPair([...suggestions, ...(next ? (await getQueuePage(db, scope, next)).suggestions : [])]);
}
const lines = (suggestions: Suggestion[]) =>
  suggestions.map((each) => `${each.report}: ${commentFor(each)}`).sort();

const REPORTS = [
  crashReport(1, "alpha"),
  crashReport(2, "alpha", { labels: ["vectorizer"] }),
  crashReport(3, "beta"),
  crashReport(4, "beta", { top: "eraseDeadUses" }),
  crashReport(6, "alpha", { state: "closed" }),
  crashReport(70, "omega"),
  crashReport(75, "gamma", { comments: ["This may be a duplicate of #70?", "Probably fixed by #80"] }),
];

test("suggests each pair once, for open reports, with the later one as the duplicate", async () => {
  await importThreads(db, ...REPORTS);
  const suggestions = await queue();
  expect(lines(suggestions)).toEqual([
    `${key(2)}: Duplicate of #1`,
    `${key(4)}: Duplicate of #3`,
    `${key(75)}: Duplicate of #70`,
    `${key(75)}: Fixed by #80`,
  ]);
  expect(suggestions.find(({ target }) => target === key(70))?.evidence).toMatchObject([
    { author: "triager" },
  ]);
  expect(lines(await queue({ label: "vectorizer" }))).toEqual([`${key(2)}: Duplicate of #1`]);
  expect(
    await getSides(db, { report: key(75), link: "duplicate-of", target: key(70), ours: 0, theirs: 0 }),
  ).toMatchObject({
    report: { title: "Crash 75 in gamma", crash: { kind: "assertion" } },
    original: { title: "Crash 70 in omega" },
  });
});

test.each([true, false])("what was answered (accepted: %s) does not return", async (isAccepted) => {
  await importThreads(db, ...REPORTS);
  for (const suggestion of await queue())
    await decide(db, changeFor(suggestion, isAccepted), { actor: "triager" });
  await importThreads(db, ...REPORTS.map((report) => ({ ...report, origin: "api" as const })));
  await reindex(db);
  expect(await queue()).toEqual([]);
});

test("a fixed report is the original, even when it came later", async () => {
  await importThreads(db, crashReport(1, "alpha"), crashReport(2, "alpha", { state: "closed" }));
  await decide(db, { kind: "tag-fix", report: key(2), ref: "#80" }, { actor: "triager" });
  expect(lines(await queue())).toEqual([`${key(1)}: Duplicate of #2`]);
});

test("an open report is the original of a closed one, and a duplicate is never an original", async () => {
  await importThreads(
    db,
    crashReport(1, "alpha", { state: "closed" }),
    crashReport(2, "alpha"),
    crashReport(3, "beta", { state: "closed", comments: ["Duplicate of #4"] }),
    crashReport(4, "beta"),
    crashReport(5, "gamma", { comments: ["May be a duplicate of #3"] }),
    crashReport(6, "delta", { comments: ["May be a duplicate of #7"] }),
    crashReport(7, "epsilon"),
    crashReport(8, "zeta", { state: "closed", labels: ["duplicate"] }),
    crashReport(9, "zeta"),
  );
  expect(lines(await queue())).toEqual([
    `${key(1)}: Duplicate of #2`,
    `${key(5)}: Duplicate of #4`,
    `${key(7)}: Duplicate of #6`,
  ]);
});

test("where a report's state is unknown, the older is the original", async () => {
  await importThreads(
    db,
    crashReport(1, "alpha", { state: "closed" }),
    crashReport(2, "alpha", { state: null }),
    crashReport(3, "beta", { state: null }),
    crashReport(4, "beta"),
  );
  expect(lines(await queue())).toEqual([`${key(2)}: Duplicate of #1`, `${key(4)}: Duplicate of #3`]);
});

test("reports with one signature are not asked about if their reproducers part on a release", async () => {
  await importThreads(db, crashReport(1, "alpha"), crashReport(2, "alpha"));
  await addRuns(db, key(1), { "19.1.7": "same-crash", "20.1.8": "same-crash" });
  expect(await queue()).toHaveLength(1);
  await addRuns(db, key(2), { "19.1.7": "no-crash", "20.1.8": "same-crash" });
  expect(await queue()).toEqual([]);
});

test("a crash on a build that had the fix is a duplicate only of reports since that fix", async () => {
  const commit = {
    repo: "llvm/llvm-project",
    hash: "0a1b2c3d4e5f60718293a4b5c6d7e8f901234567",
    parents: null,
    author: null,
  };
  const filed = (number: number, day: string, comments: string[] = []) =>
    crashReport(number, "alpha", {
      key: `llvm/llvm-project#${number}`,
      createdAt: `${day}T10:00:00Z`,
      comments,
    });
  await importThreads(
    db,
    filed(1, "2024-09-01"),
    filed(2, "2024-09-02"),
    filed(3, "2025-03-01", ["May be a duplicate of #2"]),
    filed(4, "2025-03-05"),
  );
  const message = "Keep the use (#9)\n\nFixes #2";
  await importItems(db, [{ type: "commit", commit: { ...commit, date: "2024-09-27T10:00:00Z", message } }]);
  const suggestions = await queue();
  expect(lines(suggestions.filter(({ basis }) => basis !== "guessed"))).toEqual([
    "llvm/llvm-project#1: Duplicate of #2",
    "llvm/llvm-project#4: Duplicate of #3",
  ]);
  const fixInBuildOf = async (number: number) =>
    (
      await getSides(db, {
        report: `llvm/llvm-project#${number}`,
        link: "duplicate-of",
        target: "llvm/llvm-project#2",
        ours: 0,
        theirs: 0,
      })
    ).fixInBuild;
  expect([await fixInBuildOf(1), await fixInBuildOf(3)]).toEqual([null, commit.hash]);
});

test("of reports with one signature, those with like reproducers are asked about first", async () => {
  const calling = (number: number, bug: string, intrinsic: string) => {
    const ir = `define i32 @f(i32 %x) {\n  %r = call i32 @llvm.${intrinsic}.i32(i32 %x)\n  ret i32 %r\n}`;
    return crashReport(number, bug, { body: ["```llvm", ir, "```", "```", crashLog(bug), "```"].join("\n") });
  };
  await importThreads(
    db,
    calling(1, "alpha", "bitreverse"),
    calling(2, "alpha", "bitreverse"),
    calling(3, "alpha", "ctpop"),
  );
  const { suggestions } = await getQueuePage(db, {});
  expect(suggestions.map(({ report }) => report)).toEqual([key(2), key(3)]);
  expect(new Set(suggestions.map(({ score }) => score)).size).toBe(2);
});

const posting = (number: number, bug: string, source: string, log = crashLog(bug)) =>
  crashReport(number, bug, { body: ["```c", source, "```", "```", log, "```"].join("\n") });

test("a question waits until its original is imported, or until a fix that was only hoped for has landed", async () => {
  const said = (number: number, bug: string, comment: string) =>
    crashReport(number, bug, { key: `llvm/llvm-project#${number}`, comments: [comment] });
  await importThreads(
    db,
    said(101, "alpha", "Looks like a duplicate of #70."),
    said(102, "beta", "Will this be fixed by #180?"),
  );
  expect(await queue()).toEqual([]);

  await importThreads(db, said(70, "gamma", "Confirmed."));
  const commit = { repo: "llvm/llvm-project", hash: "0a1b2c3d".repeat(5), parents: null, author: null };
  await importItems(db, [
    { type: "commit", commit: { ...commit, date: "2024-09-27T10:00:00Z", message: "Keep the use (#180)" } },
  ]);
  expect((await queue()).map(({ report, link }) => `${report} ${link}`)).toEqual([
    "llvm/llvm-project#101 duplicate-of",
    "llvm/llvm-project#102 fixed-by",
  ]);
});

test("one stack is no reason to ask, where the reproducers differ and only one report shows the message", async () => {
  const stackAlone = crashLog("alpha").replace(/.*Assertion.*\n/, "");
  const [vla, atomic] = [
    "void f(int n) { int a[n][n]; goto *&&end; end:; }",
    "struct S { _Atomic float x : 3; } s = { 1.5f };",
  ];
  await importThreads(db, posting(1, "alpha", vla), posting(2, "alpha", atomic, stackAlone));
  expect(await queue()).toEqual([]);
  await importThreads(db, posting(2, "alpha", vla, stackAlone));
  expect(lines(await queue())).toEqual([`${key(2)}: Duplicate of #1`]);
});

test("a match with another input is less sure once its bug has ended", async () => {
  const first = posting(1, "alpha", "void f(int n) { int a[n][n]; goto *&&end; end:; }");
  await importThreads(db, first, posting(2, "alpha", "struct S { _Atomic float x : 3; } s = { 1.5f };"));
  expect(await queue()).toMatchObject([{ basis: "likely" }]);
  await importThreads(db, { ...first, state: "closed" });
  expect(await queue()).toMatchObject([{ basis: "unlike" }]);
});

test("one reproducer that fails two checks in two passes shows two bugs", async () => {
  const source = "void f(int n) { int a[n][n]; goto *&&end; end:; }";
  const failing = (number: number, check: string, pass: string) => {
    const log = crashLog("alpha")
      .replace("lost a use", check)
      .replace("input.ll", `input.ll\n1.\tRunning pass "${pass}" on function "f"`);
    return posting(number, "alpha", source, log);
  };
  await importThreads(db, failing(1, "lost a use", "sink"), failing(2, "has no size", "sink"));
  expect(await queue()).toHaveLength(1);
  await importThreads(db, failing(2, "has no size", "hoist"));
  expect(await queue()).toEqual([]);
});

test("like reproducers and plain words come before a guess, and before a match whose reproducers differ", async () => {
  await importThreads(
    db,
    posting(1, "alpha", "void f(int n) { int a[n][n]; goto *&&end; end:; }"),
    posting(2, "alpha", "struct S { _Atomic float x : 3; } s = { 1.5f };"),
    posting(3, "beta", "void f(void) { _BitInt(7) x = 1; x <<= 9; }"),
    posting(4, "beta", "void g(void) { _BitInt(129) x = 3; x <<= 200; }"),
    crashReport(70, "psi"),
    crashReport(71, "omega"),
    crashReport(75, "gamma", { comments: ["Could this be a duplicate of #70?"] }),
    crashReport(76, "delta", { comments: ["This looks like a duplicate of #71."] }),
  );
  expect((await queue()).map(({ report }) => report)).toEqual([4, 76, 75, 2].map(key));
});

test("an open report whose crash is gone is asked about, until that is answered or the run disowned", async () => {
  await importThreads(db, crashReport(1, "alpha"), crashReport(2, "beta", { state: "closed" }));
  for (const number of [1, 2])
    await addRuns(db, key(number), { "19.1.7": "same-crash", "20.1.8": "no-crash" });
  await settle(db);
  const suggestions = await queue();
  expect(lines(suggestions)).toEqual([
    `${key(1)}: The reproducer was run again. Crashes on 19.1.7. Gone since 20.1.8. Can this be closed?`,
  ]);
  const answers = suggestions.flatMap((gone) => [changeFor(gone, true), changeFor(gone, false)]);
  for (const change of [...answers, { kind: "disown-run", report: key(1), run: "run-20.1.8" } as const]) {
    const ids = await decide(db, change, { actor: "triager" });
    expect(await queue()).toEqual([]);
    await undo(db, ids, { actor: "triager" });
    expect(await queue()).toEqual(suggestions);
  }
});

test("pages reach every report, a few at a time", async () => {
  await importThreads(
    db,
    ...Array.from({ length: 30 }, (_, index) => crashReport(index + 1, `pass${index}`)),
  );
  const compared = [];
  for (let page = await getQueuePage(db, {}); ; page = await getQueuePage(db, {}, page.next)) {
    compared.push(page.compared);
    if (!page.next) break;
  }
  expect(compared).toEqual([3, 12, 12, 3]);
});

test("a visit opens on what came since the one before, however often it is reloaded", async () => {
  const { id } = await db.user.create({
    data: { name: "triager", email: "triager@example.org", role: "maintainer" },
  });
  const hoursAgo = (hours: number) => new Date(Date.now() - hours * 3_600_000);
  await importThreads(db, ...REPORTS);
  await db.report.updateMany({ data: { importedAt: hoursAgo(30) } });
  const yesterday = hoursAgo(24);
  await recordVisit(db, id, yesterday);
  expect(await lastVisit(db, id, yesterday)).toBeNull();

  await importThreads(db, crashReport(7, "alpha"));
  await reindex(db);
  await recordVisit(db, id);
  expect(await lastVisit(db, id)).toEqual(yesterday);
  expect(lines(await queue({ since: yesterday.toISOString() }))).toEqual([`${key(7)}: Duplicate of #1`]);
});
