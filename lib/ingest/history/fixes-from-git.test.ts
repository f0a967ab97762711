import { expect, test } from "vitest";
import { useTestDatabase } from "@/lib/db/testing/database";
import { createRepository } from "@/lib/sources/git/testing/repository";
import { importThreads } from "../testing/import-threads";
import { fixesOn, report } from "./testing/fixes";

const { db } = useTestDatabase();
const { importClone, importLog, linksOf, ask } = fixesOn(db);

test("a merged pull request is backported by its commits or by its merge", async () => {
  const { folder, git, commit, on, merge, pick } = createRepository();
  const start = commit("Start");
  // A branch that forks from a merge's first parent must not be taken for the merged one.
  on("release/19.x", start, () => commit("Bump to 19.1.0"));
  const pullRequest = (number: number, closing: string, ...messages: string[]) => {
    const commits = on(`topic-${number}`, start, () => messages.map((message) => commit(message)));
    return {
      commits,
      merge: merge(`topic-${number}`, `Merge pull request #10${number} from a/topic\n\n${closing}`),
    };
  };
  const one = pullRequest(1, "Fixes #1", "Check the width");
  const two = pullRequest(2, "Fixes #2", "Keep the order", "Keep it in loops too");
  const three = pullRequest(3, "Fixes #3", "Skip dead blocks", "Skip dead loops");
  const four = pullRequest(4, "", "Guard the cast\n\nFixes #4");
  const five = pullRequest(5, "Fixes #5", "Test the folder", "Fold less\n\nFixes #5");
  const six = pullRequest(6, "", "Fold more\n\nFixes #6");
  git("revert", "--no-edit", "-m", "1", six.merge);
  on("release/19.x", null, () => {
    [
      ...one.commits,
      ...two.commits.slice(0, 1),
      ...three.commits.slice(0, 1),
      ...five.commits.slice(1),
    ].forEach(pick);
    git("cherry-pick", "-x", "-m", "1", four.merge);
    git("tag", "llvmorg-19.1.0");
    two.commits.slice(1).forEach(pick);
    git("tag", "llvmorg-19.1.1");
  });
  git("tag", "llvmorg-20.1.0");
  await importThreads(db, ...[1, 2, 3, 4, 5, 6].map((number) => report(number)));
  await importClone(folder);

  const fixes = await Promise.all([1, 2, 3, 4, 5, 6].map(async (number) => (await linksOf(number)).fixes));
  const backportedIn = (release: string) => [{ release: `llvmorg-${release}` }];
  expect(fixes).toMatchObject([
    [{ ref: one.merge, status: "confirmed", release: "llvmorg-20.1.0", backports: backportedIn("19.1.0") }],
    [{ ref: two.merge, backports: backportedIn("19.1.1") }],
    [{ ref: three.merge, backports: [] }],
    [{ ref: four.commits[0], backports: backportedIn("19.1.0") }],
    [{ ref: five.commits[1], backports: backportedIn("19.1.0") }],
    [{ ref: six.commits[0], status: "reverted" }],
  ]);
  expect(await ask(1, "19.1.0")).toMatchObject({ outcome: "has-fix" });
  expect(await ask(2, "19.1.0")).toMatchObject({ outcome: "lacks-fix" });
});

test("a backport of several changes is no second fix for the issues that it repeats", async () => {
  const { folder, commit, on } = createRepository();
  const start = commit("Start");
  commit("Check the width of a vector");
  const fix = commit("Keep the order of the operands", "Fixes #1");
  const backport = on("release/19.x", start, () =>
    commit(
      "[Backport to 19] Two fixes",
      "* Check the width of a vector",
      "* Keep the order of the operands",
      "Fixes #1",
    ),
  );
  await importThreads(db, report(1));
  await importClone(folder);
  expect((await linksOf(1)).fixes).toMatchObject([
    { ref: fix, status: "confirmed", backports: [{ ref: backport }] },
  ]);
});

test("a thread's word that a fix was reverted holds until git tells", async () => {
  const { folder, git, commit, revert } = createRepository();
  const fix = commit("Check the width (#101)");
  await importThreads(
    db,
    report(1, { comments: ["Fixed by #101", "Revert #102 of previous attempt at fixing."] }),
  );
  expect(await linksOf(1)).toMatchObject({ status: "reverted", fixes: [{ status: "reverted" }] });
  await importLog(git("log"));
  expect((await linksOf(1)).fixes).toMatchObject([{ ref: fix, status: "reverted" }]);
  await importClone(folder);
  expect((await linksOf(1)).fixes).toMatchObject([{ ref: fix, status: "suggested" }]);
  const again = revert(revert(fix));
  await importClone(folder);
  expect((await linksOf(1)).fixes).toMatchObject([{ ref: again, status: "confirmed" }]);
});

test("a GCC commit suggests a fix for the Bugzilla bug that it names", async () => {
  const { folder, commit } = createRepository();
  const fix = commit("c++: fix crash [PR114123]", "\tPR c++/114123");
  await importThreads(db, report(1, { key: "bugzilla:gcc.gnu.org/114123" }));
  await importClone(folder, { repo: "gcc-mirror/gcc" });
  expect(await db.fix.findMany()).toMatchObject([
    { slug: "bugzilla:gcc.gnu.org/114123", ref: fix, status: "suggested" },
  ]);
});
