import { expect, test } from "vitest";
import { useTestDatabase } from "@/lib/db/testing/database";
import { startHyperkitty, startPublicInbox } from "@/lib/sources/archives/testing/dated-sites";
import { startPipermail } from "@/lib/sources/archives/testing/pipermail-site";
import { startGithub } from "@/lib/sources/github/testing/fake-github";
import { REPO } from "@/lib/sources/github/testing/model";
import { serve } from "@/lib/sources/remote/testing/server";
import { addSource } from "./add-source";
import { estimateTimeLeft } from "./estimate-time-left";
import { findSources } from "./find-sources";
import type { SourceRequest } from "./source-request";
import { syncSource } from "./sync-source";

const { db } = useTestDatabase();

test("llvm stands for the issues and the history, and says how long they take", async () => {
  const { model, site } = await startGithub();
  model.addMany(1500, { repo: "llvm/llvm-project" });
  model.addMany(100, { repo: "llvm/llvm-project", labels: ["crash"] });
  const { sources, notes } = await addSource(db, { location: "llvm", fetchReproducers: true });
  expect(sources).toMatchObject([
    { kind: "github", location: "llvm/llvm-project", options: { fetchReproducers: true } },
    { kind: "git", location: `${site.origin}/llvm/llvm-project.git`, options: { repo: "llvm/llvm-project" } },
  ]);
  expect(notes).toEqual([
    "llvm/llvm-project has 1,600 issues to read, which takes about 2 minutes. The 100 with crash labels come first, in about 8 seconds.",
  ]);
  expect(await findSources(db, ["llvm", "LLVM/llvm-project"])).toHaveLength(2);
});

test("a running sync's estimate follows its own pace, not what was done before it resumed", () => {
  let now = 0;
  const timeLeft = estimateTimeLeft(() => now);
  expect(timeLeft({ step: "Issues", done: 5000, total: 6000 })).toBeNull();
  now = 20_000;
  expect(timeLeft({ step: "Issues", done: 5100, total: 6000 })).toBe(180);
});

test("without a token, or while GitHub is down, the source is added with a warning", async () => {
  const { site } = await startGithub({ token: null });
  expect((await addSource(db, { location: REPO })).notes).toEqual([
    expect.stringContaining("GITHUB_TOKEN is not set"),
  ]);
  site.intercept = () => ({ status: 503 });
  expect((await addSource(db, { location: "acme/other" })).notes).toEqual([
    expect.stringContaining("could not be checked"),
  ]);
  expect(await db.source.count()).toBe(2);
});

test("each kind of archive is recognized", async () => {
  const archives = [
    await startPipermail({ "2024q1": [] }, "/lists/dev/"),
    await startHyperkitty([]),
    await startPublicInbox([]),
  ];
  for (const { url } of archives) await addSource(db, { location: url.slice(0, -1) });
  expect(await findSources(db, [])).toMatchObject(
    ["pipermail", "hyperkitty", "public-inbox"].map((kind, index) => ({
      kind,
      location: archives[index]?.url,
    })),
  );
});

test("adding a source again changes nothing, unless its settings differ", async () => {
  const { model } = await startGithub();
  model.add({ labels: ["crash"] });
  model.add();
  const sync = async (request: SourceRequest) =>
    syncSource(db, (await addSource(db, request)).sources[0]?.id ?? 0);
  expect(await sync({ location: REPO, labels: ["crash"] })).toMatchObject({ added: 1 });
  expect(
    await sync({ location: "https://github.com/Acme/Compiler/issues", labels: ["crash"] }),
  ).toMatchObject({ added: 0, unchanged: 0 });
  expect(await sync({ location: REPO, labels: [] })).toMatchObject({ added: 1, unchanged: 1 });
  expect(await db.source.count()).toBe(1);
});

test("what cannot be a source is refused with the reason, and nothing is stored", async () => {
  const { model } = await startGithub();
  model.privateRepos.add(REPO);
  const { origin } = await serve(() => ({ body: "<html>A home page</html>" }));
  const withPassword = origin.replace("//", "//name:secret@");
  const refusals: [SourceRequest, string][] = [
    [{ location: REPO }, "--allow-private"],
    [{ location: "acme/typo" }, "GitHub does not have this"],
    [{ location: `${REPO}#1` }, "crashdex import"],
    [{ location: REPO, since: "last week" }, "expected a date"],
    [{ location: "package.json" }, "Give files to"],
    [{ location: `${origin}/` }, "not a pipermail, HyperKitty or public-inbox list"],
    [{ location: `${origin}/pipermail/dev/2024-March.txt` }, `here ${origin}/pipermail/dev/.`],
    [{ location: `${origin}/pipermail/dev/`, labels: ["crash"] }, "Only a GitHub repository has labels"],
    [{ location: `${origin}/compiler.git` }, "--repo"],
    [{ location: `${withPassword}/acme/compiler.git` }, "Leave the user name and password out"],
    [
      { location: `${withPassword.replace("http", "ssh")}/acme/compiler` },
      "Leave the user name and password out",
    ],
  ];
  for (const [request, reason] of refusals) await expect(addSource(db, request)).rejects.toThrow(reason);
  expect(await db.source.count()).toBe(0);
});
