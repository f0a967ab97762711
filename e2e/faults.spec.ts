import { once } from "node:events";
import { type AddressInfo, connect as connectSocket, createServer, type Socket } from "node:net";
import path from "node:path";
import { expect, test } from "@playwright/test";
import { killRounds } from "@/bench/faults/kill-rounds";
import { pastedLogs, writeReports } from "@/bench/support/made-up-reports";
import { postLog } from "@/bench/support/requests";
import { withScratchDatabase } from "@/bench/support/scratch";
import { resultOf, runBuilt, serveBuilt, startBuilt } from "@/lib/cli/testing/built-cli";
import { connect } from "@/lib/db/connect";
import { prepareDataFolder } from "@/lib/db/embedded/folder";
import { databaseProcess, POSTGRES_URL, type TestPlace } from "@/lib/db/testing/place";
import { writeLocked } from "@/lib/db/write-locked";
import { derivedState } from "@/lib/ingest/testing/derived-state";

const reportsFile = (place: TestPlace, from: number, to: number) =>
  writeReports(path.join(place.CRASHDEX_DATA, `${from}.jsonl`), { seed: 1, from, to });

async function stateOf(place: TestPlace) {
  const db = await connect(place);
  return derivedState(db).finally(() => db.$disconnect());
}

/** A loopback wire to the database, which can be cut and mended. */
async function wireTo(place: TestPlace) {
  const url = new URL(place.DATABASE_URL ?? "postgresql://postgres@localhost/postgres");
  const folder = url.searchParams.get("host");
  const port = Number(url.port || 5432);
  const target = !place.DATABASE_URL
    ? { path: prepareDataFolder(place.CRASHDEX_DATA).socket }
    : folder
      ? { path: `${folder}/.s.PGSQL.${port}` }
      : { host: url.hostname, port };
  const sockets = new Set<Socket>();
  const server = createServer((near) => {
    const far = connectSocket(target);
    for (const socket of [near, far]) sockets.add(socket.on("error", () => undefined));
    near.pipe(far).pipe(near);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const wirePort = (server.address() as AddressInfo).port;
  Object.assign(url, { search: "", host: `127.0.0.1:${wirePort}` });
  return {
    url: url.href,
    mend: () => once(server.listen(wirePort, "127.0.0.1"), "listening"),
    cut() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}

test("kill -9 loses nothing that was acknowledged, and running again ends like a calm run", async () => {
  await killRounds({ rounds: 3, reportsARound: 150, seed: 1 });
});

test("two servers and two importers give the groups of one of each", async () => {
  const alone = await withScratchDatabase(async (place) => {
    await runBuilt(place, ["import", await reportsFile(place, 1, 600)]);
    return stateOf(place);
  });
  expect(alone.groups.filter((group) => group.size > 1).length).toBeGreaterThan(20);

  await withScratchDatabase(async (place) => {
    const servers = await Promise.all([serveBuilt(place), serveBuilt(place)]);
    try {
      const files = [await reportsFile(place, 1, 400), await reportsFile(place, 200, 600)];
      const imports = await Promise.all(files.map((file) => runBuilt(place, ["import", file])));
      expect(imports).toMatchObject([{ status: 0 }, { status: 0 }]);
      expect(await stateOf(place)).toEqual(alone);
      for (const { url } of servers) {
        expect(await (await fetch(`${url}/api/v1/stats`)).json()).toMatchObject({
          reports: 600,
          groups: alone.groups.length,
        });
      }
    } finally {
      await Promise.all(servers.map((server) => server.stop()));
    }
  });
});

test("a lost database gives a clear error and a failing health check, and then recovers", async () => {
  await withScratchDatabase(async (place) => {
    const keepsItRunning = await connect(place);
    const wire = await wireTo(place);
    const wired = { ...place, DATABASE_URL: wire.url };
    const server = await serveBuilt(wired);
    const status = async (route: string) => (await fetch(`${server.url}/api/v1/${route}`)).status;
    try {
      expect(await status("health")).toBe(200);
      wire.cut();
      expect(await status("health")).toBe(503);
      expect(await (await fetch(`${server.url}/api/v1/stats`)).json()).toEqual({
        error: { code: "unavailable", message: expect.stringContaining("database") },
      });
      expect(await runBuilt(wired, ["stats"])).toMatchObject({
        status: 1,
        stderr: expect.stringContaining("cannot be reached"),
      });
      await wire.mend();
      expect([await status("health"), await status("stats")]).toEqual([200, 200]);
    } finally {
      await server.stop();
      wire.cut();
      await keepsItRunning.$disconnect();
    }
  });
});

/** Starts a command that has to wait, and frees it once it has said why. */
async function runWhileHeldUp(place: TestPlace, args: string[], free: () => void) {
  const command = startBuilt(place, args);
  await once(command.stderr, "readable");
  free();
  return resultOf(command);
}

test("a frozen embedded database is named, and the command goes on when it thaws", async () => {
  test.skip(Boolean(POSTGRES_URL), "PostgreSQL has no process of ours to freeze");
  await withScratchDatabase(async (place) => {
    const db = await connect(place);
    const frozen = databaseProcess(place);
    process.kill(frozen, "SIGSTOP");
    const result = await runWhileHeldUp(place, ["stats"], () => process.kill(frozen, "SIGCONT"));
    expect(result).toMatchObject({ status: 0, stderr: expect.stringMatching(/frozen.*database\.lock/) });
    await db.$disconnect();
  });
});

test("behind a stopped writer, a reader goes on and another writer says why it waits", async () => {
  test.skip(!POSTGRES_URL, "The embedded database drops a stopped client");
  await withScratchDatabase(async (place) => {
    const db = await connect(place);
    await db.unsettled.create({ data: { slug: "example/compiler#1" } });
    let writer;
    await writeLocked(db, async () => {
      expect(await runBuilt(place, ["stats"])).toMatchObject({ status: 0, stderr: "" });
      await new Promise<void>((release) => (writer = runWhileHeldUp(place, ["reindex"], release)));
    });
    expect(await writer).toMatchObject({ status: 0, stderr: expect.stringContaining("may be writing") });
    await db.$disconnect();
  });
});

test("a server gives no answer from what older rules made, and opens when that is replaced", async () => {
  await withScratchDatabase(async (place) => {
    await runBuilt(place, ["import", await reportsFile(place, 1, 300)]);
    const db = await connect(place);
    await db.report.updateMany({ data: { rulesVersion: 0 } });
    await db.profile.updateMany({ data: { content: "{}" } });
    const server = await serveBuilt(place);
    try {
      const lookUp = () => postLog(server.url, pastedLogs(1, 300, 1)[0]);
      expect(await (await lookUp()).json()).toEqual({
        error: { code: "unavailable", message: expect.stringContaining("being upgraded") },
      });
      const statuses = new Set<number>();
      await expect
        .poll(async () => statuses.add((await lookUp()).status).has(200), { timeout: 120_000 })
        .toBe(true);
      expect([...statuses].filter((status) => status !== 503)).toEqual([200]);
    } finally {
      await server.stop();
      await db.$disconnect();
    }
  });
});
