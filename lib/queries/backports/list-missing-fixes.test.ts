import { readdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { GET } from "@/app/api/v1/backports/route";
import { useTestDatabase } from "@/lib/db/testing/database";
import { exampleThreads } from "@/lib/demo/examples";
import { fixesOn, LLVM, report } from "@/lib/ingest/history/testing/fixes";
import { importThreads } from "@/lib/ingest/testing/import-threads";
import { createRepository, scratchFolder } from "@/lib/sources/git/testing/repository";
import { thread } from "@/lib/sources/testing/threads";
import { addRuns } from "@/lib/store/testing/add-runs";
import { decide } from "@/lib/triage/decide";
import { listMissingFixes } from "./list-missing-fixes";

const { db } = useTestDatabase();
const { importClone, importLog } = fixesOn(db);
const key = (number: number) => `${LLVM}#${number}`;
const list = (target: string, q = "") => listMissingFixes(db, { target, q });
const refs = async (target: string, q = "") => (await list(target, q)).fixes.map(({ ref }) => ref);
const get = (query: string) => GET(new Request(`http://localhost/api/v1/backports?${query}`), undefined);

test("a line, a release, a fork's branch and a commit each lack their own fixes", async () => {
  const { folder, git, commit, on, pick, revert } = createRepository();
  on("release/19.x", commit("Start"), () => git("tag", "llvmorg-19.1.0", commit("Bump to 19.1.0")));
  const cause = commit("Fold harder");
  const [picked, undone, late, seen] = [1, 2, 3, 4].map((number) =>
    commit(`=Check width ${number}`, `Fixes #${number}`),
  ) as [string, string, string, string];
  on("release/19.x", null, () => [pick(picked), revert(pick(undone))]);
  on("vendor/19", "llvmorg-19.1.0", () => pick(seen));
  await importClone(folder);
  expect(await list("19.1.x")).toMatchObject({
    checked: "release/19.x",
    fixesChecked: 0,
    summary: expect.stringMatching(/^Nothing was checked against the release line release\/19.x/),
  });

  await importThreads(
    db,
    report(1),
    report(2, { labels: ["backend:X86"], body: "Seen with a shuffle mask." }),
    report(3, { body: "Apple clang version 17.0.0 (clang-1700.0.13.3)", comments: [`Bisected to ${cause}`] }),
    report(4, { body: "clang version 19.1.0" }),
    report(5, { comments: ["Duplicate of #4"] }),
    report(6, { comments: ["Fixed by #999"] }),
  );
  expect(await list("19.1.x")).toMatchObject({
    summary: `Checked the release line release/19.x of ${LLVM} for 4 crash fixes: it lacks 3.`,
    notChecked: [{ ref: key(999), reports: [key(6)] }],
    fixes: [
      { ref: seen, reports: [key(4), key(5)], affected: true, command: `git cherry-pick -x ${seen}` },
      { ref: undone, affected: null },
      { ref: late, affected: false, reason: expect.stringContaining(cause.slice(0, 9)) },
    ],
  });
  expect(await refs("19.1.0")).toEqual([seen, picked, undone, late]);
  expect(await refs("vendor/19")).toEqual([picked, undone, late]);
  expect(await refs(undone.slice(0, 10))).toEqual([seen, late]);
  expect(await refs("main")).toEqual([]);
  expect(await refs("19", "label:backend:X86")).toEqual([undone]);
  expect(await refs("19", '-"shuffle mask"')).toEqual([seen, late]);

  const csv = await (await get("target=19&q=shuffle&format=csv")).text();
  expect(csv.split("\n")[1]).toMatch(
    new RegExp(`^${undone},'=Check width 2,.*,unknown,.*would settle it.*,${key(2)},`),
  );
  expect(await (await get("target=main")).json()).toMatchObject({ checked: "main", fixes: [] });
  expect((await get("")).status).toBe(400);
  expect(await (await get("target=nowhere")).json()).toMatchObject({
    error: { code: "not-found", message: expect.stringContaining('no branch, tag or commit "nowhere"') },
  });

  await addRuns(db, key(3), { "19.1.0": "same-crash" });
  const maintainer = { actor: "maintainer" };
  await decide(db, { kind: "set-status", report: key(2), status: "still-crashes" }, maintainer);
  await decide(
    db,
    {
      kind: "tag-backport",
      report: key(4),
      fix: seen,
      ref: "1111aaaa",
      branch: "release/19.x",
      release: null,
    },
    maintainer,
  );
  expect((await list("19")).fixes).toMatchObject([
    { ref: late, affected: true, reason: expect.stringContaining("19.1.0 crashes") },
  ]);
});

test("without a clone, the calendar tells what came after a line branched", async () => {
  const dates = ["Wed May 1", "Tue Jul 23", "Tue Oct 1", "Wed Oct 2"];
  const hashes = dates.map((_, index) => `abc${index}`.padEnd(40, "0"));
  const entries = dates.map(
    (date, index) =>
      `commit ${hashes[index]}\nAuthor:     A <a@example.org>\nAuthorDate: ${date} 12:00:00 2024 +0000\nCommit:     A <a@example.org>\nCommitDate: ${date} 12:00:00 2024 +0000\n\n    Fix ${index}\n\n    Fixes #${index + 1}\n`,
  );
  const pullRequest = { key: key(900), title: null, state: "merged", baseBranch: "release/19.x" } as const;
  await importLog(entries.join("\n"));
  await importThreads(
    db,
    report(1),
    report(2),
    report(3, {
      milestone: "LLVM 19.X Release",
      comments: [`/cherry-pick ${hashes[2]}`, `<!--IGNORE-->\nFailed to cherry-pick: ${hashes[2]}`],
    }),
    report(4, {
      events: [{ type: "pull-request-mention", at: null, actor: null, closes: false, pullRequest }],
    }),
  );
  expect(await list("19.1.x")).toMatchObject({
    checked: "release/19.x",
    fixesChecked: 3,
    notChecked: [{ ref: hashes[1] }],
    notes: [expect.stringContaining("may have a backport"), expect.stringContaining("Not checked: 1 fix")],
    fixes: [{ ref: hashes[2], request: "failed" }],
  });
  expect(await refs("18.1.8")).toEqual(hashes);
  expect(await list("20")).toMatchObject({ fixesChecked: 4, fixes: [] });
  await expect(list("vendor/19")).rejects.toThrow("Import a clone");
  await expect(list("19.0.3")).rejects.toThrow("The releases of 19 are 19.1.0 to 19.1.7.");
});

const hashOf = (number: number) => `abc${number}f`.padEnd(40, "0");
const importFixes = (numbers: number[]) =>
  importLog(
    numbers
      .map(
        (number) =>
          `commit ${hashOf(number)}\nAuthor: A <a@example.org>\nDate:   Tue Oct 1 12:0${number}:00 2024 +0000\n\n    Fix ${number} | @everyone\n\n    Fixes #${number}\n`,
      )
      .join("\n"),
  );

test("what was seen to crash comes first, then valid code, default pipelines and many reports", async () => {
  await importFixes([1, 2, 3, 4, 5, 6, 7, 8]);
  await importThreads(
    db,
    report(1, { labels: ["crash-on-invalid"] }),
    report(2, { title: "[NewGVN] Width is lost" }),
    report(3),
    report(4),
    report(14, { comments: ["Duplicate of #4"] }),
    report(5, { labels: ["crash-on-valid"] }),
    report(6, { body: "clang version 18.1.8" }),
    report(7),
    report(8),
  );
  await addRuns(
    db,
    key(7),
    { "19.1.7": "same-crash", "21.1.8": "no-crash" },
    {
      command: "clang -c repro.c",
      ending: "exit 1",
      output: "repro.c:1:5: error: expected expression",
    },
  );
  await addRuns(db, key(8), { "19.1.7": "same-crash", "21.1.8": "no-crash" });
  const { fixes } = await list("19.1.7");
  expect(fixes.map(({ order, affected, rankedBy }) => [order, affected, ...rankedBy])).toEqual([
    [8, true, "crashed in a run on 19.1.7", "valid code (21.1.8 compiles it)"],
    [7, true, "crashed in a run on 19.1.7", "invalid code (21.1.8 rejects it)"],
    [6, true],
    [5, null, "valid code (by its label)"],
    [4, null, "2 reports"],
    [3, null],
    [2, null, "NewGVN is off by default"],
    [1, null, "invalid code (by its label)"],
  ]);
  expect(fixes[0]?.releases).toContainEqual(expect.objectContaining({ release: "19.1.7", label: "crashes" }));
  expect((await list("19.1.3")).fixes.filter(({ isSeen }) => isSeen)).toEqual([]);
  expect(await (await get("target=19.1.7&format=markdown")).text()).toContain(
    `| ${hashOf(8).slice(0, 9)} \`Fix 8 \\| @everyone\` | ${key(8)} | seen to crash |`,
  );
});

test("a crash with no log is listed, and a miscompilation when the search asks for those", async () => {
  await importFixes([1, 2, 3, 4, 5]);
  const fixed = (number: number, title: string, labels: string[] = []) =>
    thread({ key: key(number), state: "closed", title, labels });
  await importThreads(
    db,
    fixed(1, "Cannot select a wide shuffle"),
    fixed(2, "Folding never ends", ["llvm:hang"]),
    fixed(3, "Trouble with a wide shuffle"),
    fixed(4, "A wide shuffle gives zero", ["miscompilation"]),
    fixed(5, "Change the manual's word for a shuffle"),
  );
  await addRuns(db, key(3), { "19.1.7": "same-crash" });
  await importThreads(db, report(6));
  expect(await refs("19.1.7")).toEqual([3, 1, 2].map(hashOf));
  expect(await refs("19.1.7", "shuffle")).toEqual([3, 1].map(hashOf));
  expect((await list("19.1.7")).notes).toContainEqual(expect.stringContaining("Add label:miscompilation"));
  expect(await list("19.1.7", "label:miscompilation")).toMatchObject({
    summary: expect.stringContaining("for 1 fix:"),
    fixes: [{ ref: hashOf(4), rankedBy: ["miscompilation"] }],
  });
});

/** Main has four fixes of one file. The second needs the first, and the release has the fourth under another name. */
async function importPicks() {
  const repository = createRepository();
  const { folder, git, commit, on } = repository;
  const write = (changes: Record<number, string>) =>
    writeFileSync(
      path.join(folder, "fold.cpp"),
      Array.from({ length: 30 }, (_, at) => `${changes[at] ?? at}\n`).join(""),
    );
  const edit = (changes: Record<number, string>, message: string) => {
    write(changes);
    git("commit", "-am", message);
  };
  write({});
  on("release/19.x", commit("Start"), () => edit({ 29: "d" }, "Tidy the end"));
  edit({ 0: "a" }, "Check a\n\nFixes #1");
  edit({ 0: "b" }, "Check b\n\nFixes #2");
  edit({ 0: "b", 15: "c" }, "Check c\n\nFixes #3");
  edit({ 0: "b", 15: "c", 29: "d" }, "Check d\n\nFixes #4");
  await importThreads(db, ...[1, 2, 3, 4].map((number) => report(number)));
  return repository;
}

const filesIn = (folder: string) => readdirSync(folder, { recursive: true }).sort();

test("a clone with files tells how each pick applies, and is not written to", async () => {
  const { folder } = await importPicks();
  await importClone(folder);
  const before = filesIn(folder);
  const { fixes } = await listMissingFixes(db, { target: "19", pickSeconds: Infinity });
  expect(fixes.map(({ pick }) => pick)).toEqual([
    { result: "clean", files: [] },
    { result: "conflicts", files: ["fold.cpp"] },
    { result: "clean", files: [] },
    { result: "empty", files: [] },
  ]);
  expect(filesIn(folder)).toEqual(before);
});

test.each([
  ["tree:0", "import a clone that has the files"],
  ["blob:none", "Git could not try 4 picks"],
])("a clone made with --filter=%s fetches nothing, and says why no pick was tried", async (filter, note) => {
  const { folder, git } = await importPicks();
  const partial = scratchFolder();
  git("config", "uploadpack.allowFilter", "true");
  git("switch", "release/19.x");
  git("mv", "fold.cpp", "old.cpp");
  git("commit", "-m", "Rename");
  git("switch", "main");
  git("clone", "--bare", `--filter=${filter}`, `file://${folder}`, partial);
  await importClone(partial);
  const before = filesIn(partial);
  const { fixes, notes } = await listMissingFixes(db, { target: "19", pickSeconds: Infinity });
  expect(fixes.map(({ pick }) => pick)).toEqual([null, null, null, null]);
  expect(notes).toContainEqual(expect.stringContaining(note));
  expect(filesIn(partial)).toEqual(before);
});

test("a project with no clone that backports to a compiler's branches is checked by that compiler's releases", async () => {
  await importThreads(db, ...exampleThreads());
  expect(await list("19.1.x")).toMatchObject({
    repo: "crashdex/examples",
    fixes: [{ affected: true, backportedTo: ["20.1.2"] }],
  });
  expect(await list("20.1.2")).toMatchObject({ fixesChecked: 1, fixes: [] });
  await expect(list("19.0.3")).rejects.toThrow('has no release "19.0.3"');
});
