import { once } from "node:events";
import { expect, test } from "vitest";
import { startGithub } from "@/lib/sources/github/testing/fake-github";
import { REPO } from "@/lib/sources/github/testing/model";
import { startCli, useCli } from "./testing/run-cli";

const { db, place, run } = useCli();

test("a sync that is killed frees its source at once, and the next goes on where it was", async () => {
  const { model, site, env } = await startGithub();
  model.addMany(60, { labels: ["crash"] });
  model.add();
  const added = await run(["source", "add", REPO, "--label", "crash"], { env });
  expect(added).toMatchObject({ status: 0, stdout: expect.stringContaining("has 60 issues to read") });

  const child = startCli(place, ["sync"], env);
  site.intercept = ({ body }) => (body.includes('"after":"') ? () => child.kill("SIGKILL") : undefined);
  await once(child, "close");
  site.intercept = undefined;
  expect((await run(["source", "list"], { env })).stdout).toMatch(/Interrupted[^]*labelled crash: 50 of 60/);

  const { status, stdout } = await run(["sync", REPO, "--json"], { env });
  expect([status, JSON.parse(stdout)]).toMatchObject([0, { outcome: "synced", added: 10, unchanged: 0 }]);
  expect((await run(["source", "remove", REPO], { env })).status).toBe(0);
  expect([await db.source.count(), await db.report.count()]).toEqual([0, 60]);
});

test("a source that is refused ends the command with the reason", async () => {
  const { env } = await startGithub();
  expect(await run(["source", "add", "acme/typo"], { env })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("GitHub does not have this"),
  });
});
