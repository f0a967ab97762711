import { pino } from "pino";
import { expect, onTestFinished, test } from "vitest";
import { useTestDatabase } from "@/lib/db/testing/database";
import { settings } from "@/lib/settings";
import { startPipermail } from "@/lib/sources/archives/testing/pipermail-site";
import { json, startGithub, TOKEN } from "@/lib/sources/github/testing/fake-github";
import { REPO } from "@/lib/sources/github/testing/model";
import { listSources } from "@/lib/store/list-sources";
import { addSource } from "./add-source";
import { requestSync } from "./request-sync";
import { startSyncSchedule } from "./schedule";

const { db } = useTestDatabase();
const PATIENT = { timeout: 60_000 };

function start(minutes: number) {
  Object.assign(settings(), { CRASHDEX_SYNC_MINUTES: minutes });
  const lines: string[] = [];
  const schedule = startSyncSchedule(db, pino({}, { write: (line) => lines.push(line) }), 20);
  onTestFinished(() => schedule.stop());
  return { schedule, lines };
}

const reaches = (...states: string[]) =>
  expect.poll(async () => (await listSources(db)).map(({ state }) => state), PATIENT).toEqual(states);
const addList = async () =>
  addSource(db, { location: (await startPipermail({ "2024q1": [{ id: "one", date: "2024-03-01" }] })).url });

test("a new source is synced at once, and again only when its interval is over", async () => {
  const { model } = await startGithub();
  start(15);
  await addSource(db, { location: REPO });
  await reaches("current");
  model.add();
  await addList();
  await reaches("current", "current");
  expect(await db.report.count()).toBe(1);
  await db.source.updateMany({ data: { endedAt: new Date(Date.now() - 15 * 60_000) } });
  await expect.poll(() => db.report.count(), PATIENT).toBe(2);
});

test("with the schedule off, only a source that is asked for is synced", async () => {
  await addList();
  const { sources } = await addList();
  start(0);
  await requestSync(db, sources[0]?.id ?? 0);
  await reaches("new", "current");
});

test("a source that waits out a rate limit holds up neither the others nor the shutdown", async () => {
  const { site } = await startGithub();
  await addSource(db, { location: REPO });
  await addList();
  site.intercept = () =>
    json({ message: `Secondary rate limit for ${TOKEN}` }, 403, { "retry-after": "3600" });
  const { schedule, lines } = start(15);
  await reaches("syncing", "current");
  await expect
    .poll(async () => (await listSources(db))[0]?.lastRun?.waiting, PATIENT)
    .toContain("waiting 60 minutes");
  await schedule.stop();
  await reaches("interrupted", "current");
  expect(lines.join("")).toContain("waiting 60 minutes");
  expect(lines.join("")).not.toContain(TOKEN);
});
