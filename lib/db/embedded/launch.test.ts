import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { connect, createPool } from "../connect";
import { createEmbeddedPlace, databaseProcess, removePlace } from "../testing/place";
import { prepareDataFolder } from "./folder";

function freshPlace() {
  const place = createEmbeddedPlace();
  onTestFinished(() => removePlace(place));
  return place;
}

const PATIENTLY = { timeout: 60_000, interval: 100 };

test("clients that start at once share one process, which only the user can reach, and it ends after them", async () => {
  const place = freshPlace();
  const clients = await Promise.all([connect(place), connect(place), connect(place)]);
  await Promise.all(clients.map((db, n) => db.alias.create({ data: { alias: String(n), slug: "s" } })));
  expect(await clients[0].alias.count()).toBe(3);
  const { socket } = prepareDataFolder(place.CRASHDEX_DATA);
  expect(statSync(socket).mode & 0o077).toBe(0);

  await Promise.all(clients.map((db) => db.$disconnect()));
  await vi.waitFor(() => expect(statSync(socket, { throwIfNoEntry: false })).toBeUndefined(), PATIENTLY);
});

test("after kill -9 a client starts it again, with every commit", async () => {
  const place = freshPlace();
  const db = await connect(place);
  await db.alias.create({ data: { alias: "kept", slug: "s" } });
  const killed = databaseProcess(place);
  process.kill(killed, "SIGKILL");
  await vi.waitFor(async () => expect(await db.alias.count()).toBe(1), PATIENTLY);
  expect(databaseProcess(place)).not.toBe(killed);
  await db.$disconnect();
});

test("a process that accepts connections while it ends is not taken for a running one", async () => {
  const place = freshPlace();
  const ending = createServer((client) => client.destroy());
  await once(ending.listen(prepareDataFolder(place.CRASHDEX_DATA).socket), "listening");
  onTestFinished(() => void ending.close());
  const db = await connect(place);
  expect(await db.alias.count()).toBe(0);
  await db.$disconnect();
});

test("a process that starts after its folder was deleted does not bring the folder back", async () => {
  const place = freshPlace();
  await removePlace(place);
  const late = spawn(process.execPath, ["--import", "tsx", "lib/db/embedded/main.ts", place.CRASHDEX_DATA]);
  await once(late, "exit");
  expect(existsSync(place.CRASHDEX_DATA)).toBe(false);
});

test("a folder whose path is too long for a socket works", async () => {
  const { CRASHDEX_DATA: short } = freshPlace();
  const long = path.join(short, "a folder with a long name".repeat(5));
  mkdirSync(long);
  renameSync(path.join(short, "postgres"), path.join(long, "postgres"));
  const pool = createPool({ CRASHDEX_DATA: long });
  expect((await pool.query("SELECT 1 AS one")).rows).toEqual([{ one: 1 }]);
  await pool.end();
});

test("files of another PostgreSQL are refused untouched", async () => {
  const place = freshPlace();
  const control = path.join(place.CRASHDEX_DATA, "postgres/global/pg_control");
  const before = readFileSync(control);
  writeFileSync(path.join(place.CRASHDEX_DATA, "postgres/PG_VERSION"), "99\n");
  await expect(connect(place)).rejects.toThrow("PostgreSQL 99's, from another release");
  expect(readFileSync(control)).toEqual(before);
});

test("a damaged folder says what to do, and the log keeps what earlier starts wrote", async () => {
  const place = freshPlace();
  const { log } = prepareDataFolder(place.CRASHDEX_DATA);
  writeFileSync(log, "An earlier line\n");
  writeFileSync(path.join(place.CRASHDEX_DATA, "postgres/global/pg_control"), Buffer.alloc(8192, 1));
  await expect(connect(place)).rejects.toThrow(/did not start\. Its files are damaged.*crashdex restore/);
  expect(readFileSync(log, "utf8")).toMatch(/^An earlier line\n./);
});
