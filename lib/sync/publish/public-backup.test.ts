import dns from "node:dns/promises";
import { createWriteStream, existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { PassThrough, Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { useCli } from "@/lib/cli/testing/run-cli";
import { addBucket } from "@/lib/db/backup/testing/add-bucket";
import { writeBackup } from "@/lib/db/backup/write-backup";
import { emptyDatabase } from "@/lib/db/testing/database";
import { importItems } from "@/lib/ingest/import-items";
import { restore } from "@/lib/ingest/restore";
import { crashLog } from "@/lib/ingest/testing/crash-log";
import { groupNumbers, recordDecision } from "@/lib/ingest/testing/derived-state";
import { importThreads } from "@/lib/ingest/testing/import-threads";
import { getComment } from "@/lib/queries/comment/get-comment";
import { getReportJson } from "@/lib/queries/get-report";
import { addPlannedRun, RUNNABLE_BODY } from "@/lib/retest/testing/add-planned-run";
import { settings } from "@/lib/settings";
import { startPipermail } from "@/lib/sources/archives/testing/pipermail-site";
import { createRepository, scratchFolder } from "@/lib/sources/git/testing/repository";
import { startGithub } from "@/lib/sources/github/testing/fake-github";
import { REPO } from "@/lib/sources/github/testing/model";
import { readUrl } from "@/lib/sources/read-url";
import { isOnOpenNetwork, isPublicClone } from "@/lib/sources/remote/public-place";
import { serve } from "@/lib/sources/remote/testing/server";
import { thread } from "@/lib/sources/testing/threads";
import { addSource } from "../add-source";
import { recordPublicSetting, refusePrivateData } from "../private-sources";
import { syncSource } from "../sync-source";
import { selectProjects } from "./selection";
import { writePublicBackup } from "./write-public-backup";

// In these tests all that is private, and nothing else, has the word "secret".

// Only the question of who can reach a host is asked here. Git and fetch still connect to the tests' own servers.
beforeEach(() => {
  const real = dns.lookup;
  const spy = vi
    .spyOn(dns, "lookup")
    .mockImplementation(async (host, options) =>
      host === "127.0.0.1" ? [{ address: "203.0.113.1", family: 4 }] : real(host, options),
    );
  return () => spy.mockRestore();
});

const { db, run } = useCli();
const key = (number: number) => `${REPO}#${number}`;
type Repository = ReturnType<typeof createRepository>;

async function sync(request: Parameters<typeof addSource>[1]) {
  const [source] = (await addSource(db, request)).sources;
  expect(await syncSource(db, source!.id)).toMatchObject({ outcome: "synced" });
  return source!.id;
}

/** Serves a repository as plain files, which is enough for git to clone it. */
async function serveClone({ folder, git }: Repository) {
  git("update-server-info");
  const site = await serve(({ url }) => {
    const file = path.join(folder, ".git", url.pathname.replace(`/${REPO}.git`, ""));
    return existsSync(file) ? { body: readFileSync(file) } : { status: 404 };
  });
  return { site, location: `${site.origin}/${REPO}.git` };
}

/** A fork whose remote is upstream itself, with its own work on main, on a branch and under a tag. */
function forkOf(upstream: Repository, remote: string) {
  const fork = createRepository();
  fork.git("pull", upstream.folder, "main", "--tags");
  fork.git("remote", "add", "origin", remote);
  const hash = fork.commit("A secret patch", "Fixes #1");
  fork.on("ship/secret", "main", () => [fork.commit("More secret work"), fork.git("tag", "secret-1.0")]);
  return { ...fork, hash };
}

async function backUp(...added: string[]) {
  const stream = new PassThrough();
  const selection = await selectProjects(db, added, []);
  const [bytes, { counts }] = await Promise.all([buffer(stream), writePublicBackup(db, stream, selection)]);
  return { bytes, counts, text: gunzipSync(bytes).toString() };
}

async function restoreAlone(bytes: Buffer) {
  await emptyDatabase(db);
  await restore(db, Readable.from([bytes]));
}

async function runBackup(...flags: string[]) {
  const file = path.join(scratchFolder(), "public.jsonl.gz");
  const saved = await run(["backup", file, "--public", "--json", ...flags]);
  const text = existsSync(file) ? gunzipSync(readFileSync(file)).toString() : null;
  return { ...saved, file, text, counts: JSON.parse(saved.stdout || "null") as unknown };
}

async function addPrivateKinds(model: Awaited<ReturnType<typeof startGithub>>["model"]) {
  const user = { name: "secret person", email: "secret@example.org", role: "admin" };
  const tokens = { create: { name: "secret token", digest: "secret digest" } };
  const accounts = { create: { providerId: "credential", accountId: "a", password: "secret hash" } };
  await db.user.create({ data: { ...user, tokens, accounts } });
  await addBucket(db, "secret log");

  model.privateRepos.add("acme/secret-synced");
  model.add({ repo: "acme/secret-synced", body: "secret issue" });
  await sync({ location: "acme/secret-synced", allowPrivate: true });
  const others = ["acme/secret-file#1", "local:secret", "mail:secret@example.org", key(8)];
  await importThreads(db, ...others.map((other) => thread({ key: other, body: `secret ${RUNNABLE_BODY}` })));
  await db.alias.create({ data: { alias: "acme/secret-synced#2", slug: key(1) } });
  await addPlannedRun(db, "local:secret", "19.1.7", { output: "secret output" });
  const logged = { repo: REPO, hash: "5e".repeat(20), parents: null, author: null, date: null };
  await importItems(db, [{ type: "commit", commit: { ...logged, message: "From a secret git log" } }]);

  await recordDecision(db, { kind: "workaround", report: key(2), text: "secret, and undone" });
  await db.decision.updateMany({ where: { kind: "workaround" }, data: { undoneAt: new Date() } });
  await recordDecision(db, { kind: "workaround", report: key(2), text: "See acme/secret-synced#1." });
  await recordDecision(db, { kind: "tag-fix", report: key(2), ref: "acme/secret-synced#3" });
  await db.decision.updateMany({ data: { actor: user.name, reason: "secret reason" } });
  await db.source.updateMany({ data: { leaseHolder: "secret host", run: { error: "secret path" } } });
}

test("a public backup holds nothing private, and restores from a URL", async () => {
  const { model } = await startGithub();
  for (const name of ["Sink", "Hoist"]) model.add({ body: `${RUNNABLE_BODY}\n${crashLog(name)}` });
  await sync({ location: REPO });
  await recordDecision(db, { kind: "merge", report: key(1), other: key(2) });
  const output = [
    "0.\tProgram arguments: /opt/secret-llvm/bin/llc repro.ll",
    "Secret clang version 19.1.7-secret (git@example.org:acme/llvm-project.git 5e5e5e5e)",
    "note: rustc 19.1.7-secret (5e5e5e5e0 2025-01-01) running on x86_64-unknown-linux-gnu",
  ].join("\n");
  await addPlannedRun(db, key(1), "19.1.7-secret", {
    id: "a",
    toolchainDigest: "a",
    revision: "5e5e5e5e",
    output,
  });
  await addPrivateKinds(model);

  const { file, text, counts, stderr } = await runBackup();
  expect(text).not.toMatch(/secret|5e5e5e5e/i);
  expect(counts).toEqual({ copies: 2, commits: 0, decisions: 1, sources: 1, users: 0, runs: 1, buckets: 0 });
  expect(stderr).toContain("acme/secret-file (1 report)");

  await emptyDatabase(db);
  const site = await serve(() => ({ body: readFileSync(file) }));
  expect(await run(["restore", `${site.origin}/public.jsonl.gz`])).toMatchObject({ status: 0 });
  expect(await groupNumbers(db)).toEqual([[1, 2]]);
  expect(await db.run.findMany()).toMatchObject([{ toolchain: "19.1.7" }]);
});

test("a restored snapshot syncs on from where it stopped, unless it lacks reports from before that", async () => {
  const { model } = await startGithub();
  model.add();
  model.add();
  const id = await sync({ location: REPO });
  const whole = await backUp();
  await importThreads(db, thread({ key: key(2), origin: "api", body: "Of unrecorded origin" }));
  const partial = await backUp();
  model.add();
  for (const [{ bytes }, added] of [
    [whole, 1],
    [partial, 2],
  ] as const) {
    await restoreAlone(bytes);
    expect(await syncSource(db, id)).toMatchObject({ outcome: "synced", added, updated: 0 });
  }
});

test.each(["before", "after"])(
  "a fork that is read %s its upstream stays out of backups and comments",
  async (order) => {
    const { model } = await startGithub();
    for (const name of ["Sink", "Sink"]) model.add({ body: crashLog(name) });
    model.add();
    await sync({ location: REPO });
    const upstream = createRepository();
    const fix = upstream.commit("Widen the shift", "Fixes #3");
    upstream.git("tag", "v1.0.0");
    const { location } = await serveClone(upstream);
    const fork = forkOf(upstream, location);
    const requests = [{ location: fork.folder, repo: REPO, branchPattern: "ship/secret*" }, { location }];
    for (const request of order === "before" ? requests : requests.toReversed()) await sync(request);
    await recordDecision(db, { kind: "tag-fix", report: key(1), ref: fork.hash });

    const { markdown } = await getComment(db, key(2));
    expect(markdown).toMatch(new RegExp(`${key(1)} .*: open`));
    const { bytes, text, counts } = await backUp();
    expect(`${text}${markdown}`).not.toMatch(new RegExp(`secret|crashdex-git-|${fork.hash.slice(0, 7)}`));
    expect(counts).toMatchObject({ commits: 1, sources: 2, decisions: 0 });
    await restoreAlone(bytes);
    expect((await getReportJson(db, key(3))).fixes).toMatchObject([{ ref: fix, release: "v1.0.0" }]);
  },
);

test("a clone that asks for a password, or a site on a private network, is not public", async () => {
  const upstream = createRepository();
  upstream.commit("Start");
  const { site, location } = await serveClone(upstream);
  expect(await isPublicClone(location)).toBe(true);
  for (const reply of [{ status: 401 }, { body: "<html>Sign in</html>" }]) {
    site.intercept = () => reply;
    expect(await isPublicClone(location)).toBe(false);
  }
  // Looking a literal address up sends nothing.
  for (const host of ["10.1.2.3", "[fd00::1]", "127.0.0.2", "[::1]", "[::ffff:127.0.0.1]"])
    expect(await isOnOpenNetwork(new URL(`http://${host}/`))).toBe(false);
});

test("--with adds a project's imported reports, and a name that matches nothing is an error", async () => {
  const { model } = await startGithub();
  model.privateRepos.add("acme/secret");
  model.add({ repo: "acme/secret" });
  await importItems(db, readUrl("acme/secret", { allowPrivate: true }));
  await importThreads(db, thread(), thread({ key: "local:secret" }));
  expect(await runBackup("--with", "Example/Compiler")).toMatchObject({ status: 0, counts: { copies: 1 } });
  expect(await runBackup("--without", "acme/typo")).toMatchObject({ status: 2, text: null });
  for (const name of ["acme/typo", "local"])
    await expect(backUp(name)).rejects.toThrow(`--with ${name} matches nothing`);
  await expect(backUp("acme/secret")).rejects.toThrow("adds nothing");
});

test("text that a newer copy replaced is not published, nor are the runs of it", async () => {
  const old = { origin: "api", isPublic: true, updatedAt: "2024-01-01T00:00:00Z" } as const;
  await importThreads(db, thread({ ...old, key: key(1), body: RUNNABLE_BODY.replace("@f", "@secret") }));
  await addPlannedRun(db, key(1), "19.1.7", { output: "in function secret" });
  await importThreads(db, thread({ key: key(1), updatedAt: "2024-02-01T00:00:00Z", body: "Edited" }));
  expect(await backUp()).toMatchObject({ counts: { copies: 0, runs: 0 } });
  const { text } = await backUp(REPO);
  expect([text.includes("Edited"), text.includes("secret")]).toEqual([true, false]);
});

test("a URL's full backup is refused unless told", async () => {
  await db.user.create({ data: { name: "stranger", email: "stranger@example.org", role: "admin" } });
  const file = path.join(scratchFolder(), "full.jsonl.gz");
  await run(["backup", file]);
  await emptyDatabase(db);
  const url = `${(await serve(() => ({ body: readFileSync(file) }))).origin}/full.jsonl.gz`;
  expect(await run(["restore", url])).toMatchObject({ status: 1, stderr: expect.stringContaining("--full") });
  expect(await db.user.count()).toBe(0);
  await run(["restore", url, "--full"]);
  expect(await db.user.count()).toBe(1);
});

test("a public server takes no private source, and does not start on what one brought", async () => {
  const { model } = await startGithub();
  model.add();
  const clone = createRepository();
  clone.commit("Start");
  const id = await sync({ location: REPO, allowPrivate: true });
  settings().CRASHDEX_PUBLIC = true;
  onTestFinished(() => void (settings().CRASHDEX_PUBLIC = false));
  await expect(addSource(db, { location: clone.folder, repo: REPO })).rejects.toThrow("may be private");
  expect(await syncSource(db, id)).toMatchObject({ outcome: "failed" });
  await db.source.deleteMany();
  await expect(refusePrivateData(db)).rejects.toThrow(REPO);
  await emptyDatabase(db);
  await sync({ location: REPO });
  await refusePrivateData(db);
});

test("a public server takes no imported clone, and starts only once a public clone has all of a history", async () => {
  const upstream = createRepository();
  upstream.commit("Start");
  const { location } = await serveClone(upstream);
  const importClone = (folder: string) => importItems(db, [{ type: "clone", path: folder, repo: REPO }]);
  const setPublic = (isPublic: boolean) => void (settings().CRASHDEX_PUBLIC = isPublic);
  onTestFinished(() => setPublic(false));
  const fork = forkOf(upstream, location);

  await importClone(upstream.folder);
  setPublic(true);
  await expect(refusePrivateData(db)).rejects.toThrow(`the git history of ${REPO}`);
  await sync({ location });
  expect(await importClone(fork.folder)).toMatchObject({ added: 0, failed: 1 });
  await refusePrivateData(db);

  setPublic(false);
  await importClone(fork.folder);
  setPublic(true);
  await expect(refusePrivateData(db)).rejects.toThrow(`the git history of ${REPO}`);
});

test("a public server neither reads GitHub Enterprise nor starts on what came from there", async () => {
  const { model } = await startGithub({ enterprise: true });
  model.add();
  const id = await sync({ location: REPO });
  settings().CRASHDEX_PUBLIC = true;
  onTestFinished(() => void (settings().CRASHDEX_PUBLIC = false));
  expect(await syncSource(db, id)).toMatchObject({ outcome: "failed" });
  await expect(refusePrivateData(db)).rejects.toThrow(REPO);
  await db.source.deleteMany();
  await expect(refusePrivateData(db)).rejects.toThrow(REPO);
});

test("a public server does not start on mail that was imported from a private network", async () => {
  const { url } = await startPipermail({ "2024-March": [{ id: "secret", date: "2024-03-01" }] });
  const refusal = async () => {
    settings().CRASHDEX_PUBLIC = true;
    return refusePrivateData(db).finally(() => (settings().CRASHDEX_PUBLIC = false));
  };
  await importItems(db, readUrl(url));
  await importThreads(
    db,
    thread({ key: "mail:quoting@example.org", origin: "mail", body: '"mayBePrivate":true' }),
  );
  await refusal();

  await emptyDatabase(db);
  vi.mocked(dns.lookup).mockRestore();
  await importItems(db, readUrl(url));
  await expect(refusal()).rejects.toThrow("mail from a private network");
  await expect(backUp("mail")).rejects.toThrow("adds nothing");
});

test("a shell without CRASHDEX_PUBLIC refuses what the public server on its database would", async () => {
  const clone = createRepository();
  clone.commit("A secret patch");
  const backup = path.join(scratchFolder(), "full.jsonl.gz");
  await importItems(db, [{ type: "clone", path: clone.folder, repo: REPO }]);
  await writeBackup(db, createWriteStream(backup));
  await emptyDatabase(db);
  settings().CRASHDEX_PUBLIC = true;
  await recordPublicSetting(db).finally(() => void (settings().CRASHDEX_PUBLIC = false));

  const refused = { status: 1, stderr: expect.stringContaining("may be private") };
  const cloneArgs = [clone.folder, "--repo", REPO];
  expect(await run(["restore", backup])).toMatchObject(refused);
  expect(await run(["import", ...cloneArgs])).toMatchObject(refused);
  expect(await run(["source", "add", ...cloneArgs])).toMatchObject(refused);
  await addSource(db, { location: clone.folder, repo: REPO });
  expect(await run(["sync"])).toMatchObject(refused);
  expect(await db.commit.count()).toBe(0);

  await recordPublicSetting(db);
  expect(await run(["import", ...cloneArgs])).toMatchObject({ status: 0 });
});
