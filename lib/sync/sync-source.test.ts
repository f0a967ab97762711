import { existsSync, mkdirSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { beforeAll, expect, test } from "vitest";
import { useTestDatabase } from "@/lib/db/testing/database";
import { importItems } from "@/lib/ingest/import-items";
import { getCoverage } from "@/lib/queries/get-coverage";
import { getReportLinks } from "@/lib/queries/get-report-links";
import { settings } from "@/lib/settings";
import { startPipermail } from "@/lib/sources/archives/testing/pipermail-site";
import { createRepository } from "@/lib/sources/git/testing/repository";
import { isQuery, json, startGithub, TOKEN } from "@/lib/sources/github/testing/fake-github";
import { REPO } from "@/lib/sources/github/testing/model";
import { readUrl } from "@/lib/sources/read-url";
import { times } from "@/lib/sources/remote/testing/server";
import { listSources } from "@/lib/store/list-sources";
import { loadThreads } from "@/lib/store/load-threads";
import { resolveSlugs } from "@/lib/store/resolve-slugs";
import { takeLease } from "@/lib/store/source-lease";
import { addSource } from "./add-source";
import { mirrorFolder } from "./mirror";
import { removeSource } from "./remove-source";
import type { SourceRequest } from "./source-request";
import { syncSource } from "./sync-source";

const { db, place } = useTestDatabase();
beforeAll(() => void Object.assign(settings(), { CRASHDEX_DATA: place.CRASHDEX_DATA }));

const add = async (location: string, more: Partial<SourceRequest> = {}) =>
  (await addSource(db, { location, ...more })).sources[0]?.id ?? 0;
const titles = async () =>
  (await db.report.findMany({ orderBy: { sortKey: "asc" } })).map(({ title }) => title);
const states = async () => (await listSources(db)).map(({ state }) => state);
const isSecondPage = ({ body }: { body: string }) => body.includes('"after":"');

test("syncs follow a repository through edits, a deletion and a transfer", async () => {
  const { model } = await startGithub();
  const [edited, deleted, moved] = [model.add(), model.add(), model.add()];
  const id = await add(REPO);
  expect((await getCoverage(db)).warnings).toEqual([`The first sync of ${REPO} has not started.`]);
  expect(await syncSource(db, id)).toMatchObject({ outcome: "synced", added: 3 });
  expect(await syncSource(db, id)).toMatchObject({ added: 0, updated: 0, unchanged: 0 });

  model.edit(edited, { title: "Edited" });
  model.delete(deleted);
  model.transfer(moved, "acme/linker", 8);
  await syncSource(db, id, { full: true });
  expect(await titles()).toEqual(["Edited", "Issue 3"]);
  expect((await resolveSlugs(db, [`${REPO}#3`])).get(`${REPO}#3`)).toBe("acme/linker#8");
  expect(await states()).toEqual(["current"]);
  expect(await getCoverage(db)).toEqual({
    summary: "2 reports from acme/compiler and acme/linker are indexed, 0 with a crash.",
    warnings: [],
  });
});

test("the tracker's events become fixes and duplicates", async () => {
  const { model } = await startGithub();
  const pull = {
    repo: REPO,
    number: 9,
    pull: { state: "MERGED", base: "main", mergeCommit: "1a".repeat(20) },
  } as const;
  const original = model.add({ state: "closed", reason: "completed", timeline: [{ type: "closed", pull }] });
  model.add({ state: "closed", reason: "duplicate", duplicateOf: original });
  await syncSource(db, await add(REPO));
  expect((await getReportLinks(db, `${REPO}#1`)).fixes).toMatchObject([{ status: "confirmed" }]);
  expect((await getReportLinks(db, `${REPO}#2`)).links).toContainEqual(
    expect.objectContaining({ kind: "duplicate-of", target: `${REPO}#1`, status: "confirmed" }),
  );
});

test.each(["mail", "api"])("the list's mail and the API's copy are one report, %s first", async (first) => {
  const { model } = await startGithub();
  model.add({ repo: "llvm/llvm-project", title: "Retitled", state: "closed" });
  const { url, volumes, bugMail } = await startPipermail({});
  volumes["2024-March"] = [bugMail(1)];
  const addresses = [url, "llvm/llvm-project#1"];
  for (const address of first === "mail" ? addresses : addresses.reverse())
    await importItems(db, readUrl(address));
  expect([...(await loadThreads(db, ["llvm/llvm-project#1"])).values()]).toMatchObject([{ state: "closed" }]);
  expect(await titles()).toEqual(["Retitled"]);
});

test("a sync that fails keeps what it read, says why without the token, and resumes", async () => {
  const { model, site } = await startGithub();
  model.addMany(60);
  const id = await add(REPO);
  site.intercept = times(1, json({ message: `Blocked ${TOKEN}` }, 403), isSecondPage);
  expect(await syncSource(db, id)).toMatchObject({
    outcome: "failed",
    added: 50,
    error: "GitHub answered 403: Blocked [token]",
  });
  expect(JSON.stringify(await db.source.findMany())).not.toContain(TOKEN);
  expect(await states()).toEqual(["failed"]);
  expect((await getCoverage(db)).warnings).toEqual([`The first sync of ${REPO} has not finished.`]);

  expect(await syncSource(db, id)).toMatchObject({ outcome: "synced", added: 10, unchanged: 0, error: null });
  expect(await listSources(db)).toMatchObject([{ state: "current", totalAdded: 60 }]);
});

test("a failed month shows until a later sync reads it", async () => {
  const mail = (id: string) => [{ id, date: "2024-03-01" }];
  const { url, site } = await startPipermail({
    "2024-March": mail("march"),
    "2024-February": mail("february"),
  });
  const id = await add(url, { since: "2024-02-01" });
  site.intercept = times(2, { status: 404 }, (asked) => asked.url.pathname.includes("February"));
  await syncSource(db, id);
  expect(await listSources(db)).toMatchObject([
    { state: "partial", lastRun: { failures: [{ name: `${url}2024-February.txt.gz` }] } },
  ]);
  expect((await getCoverage(db)).warnings).toEqual([
    `1 item of ${url} could not be read.`,
    `Of ${url}, only reports active since 2024-02-01 are synced.`,
  ]);
  expect(await syncSource(db, id)).toMatchObject({ added: 1, unchanged: 0, failed: 0 });

  await db.source.updateMany({ data: { syncedAt: new Date(Date.now() - 3 * 86_400_000) } });
  expect(await states()).toEqual(["stale"]);
  expect((await getCoverage(db)).warnings).toContain(`The last complete sync of ${url} was 3 days ago.`);
});

test("only one of several syncs of a source runs", async () => {
  const { model, site } = await startGithub();
  model.add();
  const id = await add(REPO);
  const others: string[] = [];
  site.intercept = async (asked) => {
    if (isQuery("Issues")(asked)) others.push((await syncSource(db, id)).outcome, ...(await states()));
  };
  expect((await syncSource(db, id)).outcome).toBe("synced");
  expect(others).toEqual(["busy", "syncing"]);
  const leases = await Promise.all(Array.from({ length: 5 }, () => takeLease(db, id)));
  expect(leases.filter(Boolean)).toHaveLength(1);
});

test("another machine's lease holds until it runs out, and its holder can then write nothing", async () => {
  await startGithub();
  const id = await add(REPO);
  const lost = await takeLease(db, id);
  await db.source.updateMany({ data: { leaseHolder: "id 1 another-machine" } });
  expect(await takeLease(db, id)).toBeNull();
  await db.source.updateMany({ data: { leaseEndsAt: new Date(Date.now() - 1) } });
  expect(await takeLease(db, id)).not.toBeNull();
  expect(await lost?.renew({ cursor: "stale" })).toBe(false);
});

test("removing a source ends its sync, and keeps its reports", async () => {
  const { model, site } = await startGithub();
  model.addMany(60);
  const id = await add(REPO);
  site.intercept = async (asked) => {
    if (!isSecondPage(asked)) return;
    await removeSource(db, id);
    return () => undefined;
  };
  expect((await syncSource(db, id)).outcome).toBe("interrupted");
  expect([await db.report.count(), await states()]).toEqual([50, []]);
});

test("a git URL is mirrored, and later syncs read only new commits, with its own release names", async () => {
  const { model } = await startGithub();
  model.add({ state: "closed" });
  await syncSource(db, await add(REPO));
  const repository = createRepository();
  repository.commit("Start");
  const location = pathToFileURL(repository.folder).href;
  const id = await add(location, { repo: REPO, tagPattern: "product-*" });
  const leftover = `${mirrorFolder(location)}-partial-killed`;
  mkdirSync(leftover, { recursive: true });
  expect(await syncSource(db, id)).toMatchObject({ outcome: "synced", added: 1 });
  expect(existsSync(leftover)).toBe(false);

  repository.commit("Guard the cast", "Fixes #1");
  repository.git("tag", "product-3.1");
  expect(await syncSource(db, id)).toMatchObject({ added: 1, unchanged: 0 });
  expect((await getReportLinks(db, `${REPO}#1`)).fixes).toMatchObject([{ release: "product-3.1" }]);
  await removeSource(db, id);
  expect(existsSync(mirrorFolder(location))).toBe(false);
});

test("a clone that cannot be read fails its sync, and its path is not published", async () => {
  const repository = createRepository();
  repository.commit("Start");
  const id = await add(repository.folder, { repo: REPO });
  repository.git("update-ref", "-d", "refs/heads/main");
  expect(await syncSource(db, id)).toMatchObject({
    outcome: "failed",
    error: expect.stringContaining("no main branch"),
  });
  const [source] = await listSources(db);
  expect(JSON.stringify([source?.name, source?.lastRun, await getCoverage(db)])).not.toContain(
    repository.folder,
  );
});
