import { once } from "node:events";
import { readFile } from "node:fs/promises";
import path from "node:path";
import { expect, test } from "vitest";
import { getReportLinks } from "@/lib/queries/get-report-links";
import { createRepository } from "@/lib/sources/git/testing/repository";
import { startGithub } from "@/lib/sources/github/testing/fake-github";
import { REPO } from "@/lib/sources/github/testing/model";
import { listSources } from "@/lib/store/list-sources";
import { addSource } from "@/lib/sync/add-source";
import { syncSource } from "@/lib/sync/sync-source";
import { startBuilt } from "./testing/built-cli";
import { useCli } from "./testing/run-cli";

const { db, place, run } = useCli();

test("`source add llvm` and `sync` bring the issues, and the fixes in the history", async () => {
  const { model, site, env } = await startGithub();
  model.add({ repo: "llvm/llvm-project", state: "closed", labels: ["crash"] });
  const repository = createRepository();
  repository.commit("Guard the cast", "Fixes #1");
  repository.git("tag", "llvmorg-19.1.0");
  repository.git("update-server-info");
  site.intercept = async ({ url }) => {
    const [, file] = url.pathname.split("/llvm/llvm-project.git/");
    if (!file) return;
    return readFile(path.join(repository.folder, ".git", file)).then(
      (body) => ({ body }),
      () => ({ status: 404 }),
    );
  };
  expect((await run(["source", "add", "llvm"], { env })).stdout).toContain("has 1 issue to read");
  expect(await run(["sync", "--full"], { env })).toMatchObject({ status: 0, stderr: "" });
  expect((await getReportLinks(db, "llvm/llvm-project#1")).fixes).toMatchObject([
    { status: "confirmed", release: expect.stringContaining("19.1.0") },
  ]);
});

test("a sync that is killed frees its source at once, and the next goes on where it was", async () => {
  const { model, site, env } = await startGithub();
  model.addMany(60, { labels: ["crash"] });
  model.add();
  await addSource(db, { location: REPO, labels: ["crash"] });

  const child = startBuilt(place, ["sync"], env);
  site.intercept = ({ body }) => (body.includes('"after":"') ? () => child.kill("SIGKILL") : undefined);
  await once(child, "close");
  site.intercept = undefined;
  expect(await listSources(db)).toMatchObject([
    { state: "interrupted", lastRun: { progress: { done: 50, total: 60 } } },
  ]);

  const { status, stdout } = await run(["sync", REPO, "--json"], { env });
  expect([status, JSON.parse(stdout)]).toMatchObject([0, { outcome: "synced", added: 10, unchanged: 0 }]);
});

test("a source is listed, and removing it keeps its reports", async () => {
  const { model, env } = await startGithub();
  model.addMany(2);
  await syncSource(db, (await addSource(db, { location: REPO })).sources[0]?.id ?? 0);
  expect((await run(["source", "list"], { env })).stdout).toMatch(
    /acme\/compiler +github +Up to date .* 2\n/,
  );
  expect((await run(["source", "remove", REPO], { env })).status).toBe(0);
  expect([await db.source.count(), await db.report.count()]).toEqual([0, 2]);
});

test("a source that is refused ends the command with the reason", async () => {
  const { env } = await startGithub();
  expect(await run(["source", "add", "acme/typo"], { env })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("GitHub does not have this"),
  });
});
