import { readFileSync } from "node:fs";
import path from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { useCli } from "@/lib/cli/testing/run-cli";
import { addBucket } from "@/lib/db/backup/testing/add-bucket";
import { emptyDatabase } from "@/lib/db/testing/database";
import { importItems } from "@/lib/ingest/import-items";
import { crashLog } from "@/lib/ingest/testing/crash-log";
import { groupNumbers, recordDecision } from "@/lib/ingest/testing/derived-state";
import { importThreads } from "@/lib/ingest/testing/import-threads";
import { createRepository, scratchFolder } from "@/lib/sources/git/testing/repository";
import { startGithub } from "@/lib/sources/github/testing/fake-github";
import { REPO } from "@/lib/sources/github/testing/model";
import { readUrl } from "@/lib/sources/read-url";
import { serve } from "@/lib/sources/remote/testing/server";
import { thread } from "@/lib/sources/testing/threads";
import { addRuns } from "@/lib/store/testing/add-runs";
import { syncSource } from "./sync-source";

const { db, run } = useCli();
const key = (number: number) => `${REPO}#${number}`;

async function importHistory(repo: string, remote: string, message: string) {
  const clone = createRepository();
  clone.commit(message);
  clone.git("remote", "add", "origin", `https://example.org/${remote}.git`);
  await importItems(db, [{ type: "clone", path: clone.folder, repo }]);
  await db.source.create({ data: { kind: "git", location: clone.folder, options: { repo } } });
}

/** One of each private kind. All their text, and only theirs, has the word "secret". */
async function addPrivateKinds(model: Awaited<ReturnType<typeof startGithub>>["model"]) {
  const user = { name: "secret person", email: "secret@example.org", role: "admin" };
  const tokens = { create: { name: "secret token", digest: "secret digest" } };
  const accounts = { create: { providerId: "credential", accountId: "a", password: "secret hash" } };
  await db.user.create({ data: { ...user, tokens, accounts } });
  await db.secret.create({ data: { name: "sessions", value: "secret key" } });
  await addBucket(db, "secret log");

  model.privateRepos.add("acme/secret-imported");
  model.add({ repo: "acme/secret-imported", body: "secret issue" });
  await importItems(db, readUrl("acme/secret-imported", { allowPrivate: true }));
  await db.source.create({
    data: { kind: "github", location: "acme/secret-synced", options: { allowPrivate: true } },
  });
  const others = ["acme/secret-synced#1", "acme/secret-file#1", "local:secret", key(9)];
  await importThreads(db, ...others.map((other) => thread({ key: other, body: "secret body" })));
  await db.alias.create({ data: { alias: "acme/secret-synced#2", slug: key(1) } });
  await addRuns(db, "local:secret", { "19.1.7": "same-crash" }, { output: "secret output" });
  await importHistory("acme/secret-synced", "acme/secret-synced", "secret commit");
  await importHistory("acme/linker", "team/linker-fork", "secret patch in a fork");

  await recordDecision(db, { kind: "workaround", report: key(2), text: "secret, and undone" });
  await db.decision.updateMany({ where: { kind: "workaround" }, data: { undoneAt: new Date() } });
  await recordDecision(db, { kind: "workaround", report: key(9), text: "secret workaround" });
  await recordDecision(db, { kind: "delete-report", report: key(9) });
  await recordDecision(db, { kind: "tag-fix", report: key(1), ref: "acme/secret-synced#3" });
  await db.decision.updateMany({ data: { actor: user.name } });
  await db.source.updateMany({ data: { leaseHolder: "secret host", run: { error: "secret path" } } });
}

test("a public backup holds nothing private, restores from a URL, and syncs on from where it stopped", async () => {
  const { model } = await startGithub();
  for (const name of ["Sink", "Hoist"]) model.add({ body: crashLog(name) });
  const { id } = await db.source.create({ data: { kind: "github", location: REPO, options: {} } });
  await syncSource(db, id);
  await importHistory(REPO, REPO, "Widen the shift");
  await recordDecision(db, { kind: "merge", report: key(1), other: key(2) });
  await addRuns(db, key(1), { "19.1.7": "same-crash" });
  await addPrivateKinds(model);

  const file = path.join(scratchFolder(), "public.jsonl.gz");
  const saved = await run(["backup", file, "--public", "--without", "acme/Secret-File", "--json"]);
  expect(JSON.parse(saved.stdout)).toMatchObject({ decisions: 1, sources: 1, users: 0, buckets: 0 });
  expect(saved.stderr).toContain(`It holds the reports or commits of: ${REPO}.`);
  expect(saved.stderr).toContain("history of acme/linker, which was read from a fork");
  const text = gunzipSync(readFileSync(file)).toString();
  expect(text).not.toMatch(/secret|crashdex-git-/i);

  await emptyDatabase(db);
  await db.user.create({ data: { name: "newcomer", email: "newcomer@example.org", role: "admin" } });
  const site = await serve(() => ({ body: readFileSync(file) }));
  expect(await run(["restore", `${site.origin}/public.jsonl.gz`])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(`Reports: 2, .*\n.*go on with: ${REPO}`),
  });
  expect(await groupNumbers(db)).toEqual([[1, 2]]);
  expect([await db.commit.count(), await db.run.count()]).toEqual([1, 1]);
  model.add();
  expect(await syncSource(db, id)).toMatchObject({ outcome: "synced", added: 1, updated: 0, unchanged: 0 });
});
