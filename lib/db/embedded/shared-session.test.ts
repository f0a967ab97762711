import { once } from "node:events";
import fs from "node:fs";
import { connect, createServer, type Server } from "node:net";
import type { PGlite } from "@electric-sql/pglite";
import pg from "pg";
import { afterAll, beforeAll, beforeEach, expect, test, vi } from "vitest";
import { createEmbeddedPlace, removePlace } from "../testing/place";
import { prepareDataFolder, SOCKET_PORT } from "./folder";
import { openCluster } from "./open-cluster";
import { SharedSession } from "./shared-session";
import { message, START_UP } from "./wire";

const place = createEmbeddedPlace();
const folder = prepareDataFolder(place.CRASHDEX_DATA);
const pool = new pg.Pool({ host: folder.root, port: SOCKET_PORT, user: "postgres", max: 8 });
let pglite: PGlite;
let server: Server;

beforeAll(async () => {
  pglite = await openCluster(folder.cluster);
  const session = new SharedSession(pglite, { idleOwnerMs: 2_000, onPanic: () => expect.unreachable() });
  server = createServer((client) => session.serve(client));
  await once(server.listen(folder.socket), "listening");
  await pool.query("CREATE TABLE t (n int)");
});
beforeEach(() => pool.query("DELETE FROM t"));
afterAll(async () => {
  await pool.end();
  await once(server.close(), "close");
  await pglite.close();
  await removePlace(place);
});

const stored = async () => (await pool.query("SELECT n FROM t ORDER BY n")).rows.map((row) => row.n);

/** A client that sends these messages, and stays connected. */
async function rawClient(...messages: Buffer[]) {
  const socket = connect(folder.socket);
  socket.write(START_UP);
  await once(socket, "data");
  socket.write(Buffer.concat(messages));
  await once(socket, "data");
  return socket;
}

const unsynced = (sql: string) => [
  message("P", `\0${sql}\0\0\0`),
  message("B", "\0".repeat(8)),
  message("E", "\0".repeat(5)),
  message("H"),
];

test("concurrent clients get their own answers, and keep or lose only their own writes", async () => {
  const numbers = Array.from({ length: 200 }, (_, n) => n);
  await Promise.all(
    numbers.map(async (n) => {
      const client = await pool.connect();
      await client.query("BEGIN");
      await client.query("INSERT INTO t VALUES ($1)", [n]);
      expect((await client.query("SELECT $1::int AS n", [n])).rows).toEqual([{ n }]);
      if (n % 3 === 1) await expect(client.query("SELECT 1 / $1", [0])).rejects.toThrow("division by zero");
      await client.query(n % 3 === 2 ? "ROLLBACK" : "COMMIT");
      client.release();
    }),
  );
  expect(await stored()).toEqual(numbers.filter((n) => n % 3 === 0));
});

test.each([
  ["in a transaction", [message("Q", "BEGIN; INSERT INTO t VALUES (1)\0")]],
  ["between an error and Sync", unsynced("SELECT nonsense")],
  ["between a write and Sync", unsynced("INSERT INTO t VALUES (1)")],
])("a client that dies %s leaves nothing, and takes nothing from the next", async (_, messages) => {
  (await rawClient(...messages)).destroy();
  await pool.query("INSERT INTO t VALUES ($1)", [2]);
  expect(await stored()).toEqual([2]);
});

test("a client that stalls in a transaction is dropped", async () => {
  const stalled = await rawClient(message("Q", "BEGIN; INSERT INTO t VALUES (1)\0"));
  const dropped = once(stalled, "close");
  expect(await stored()).toEqual([]);
  await dropped;
});

test("a reader that waited for one long statement finishes before the writer's next", async () => {
  const [writer, reader] = [await pool.connect(), await pool.connect()];
  const order: string[] = [];
  const execute = pglite.execProtocolRawStream.bind(pglite);
  vi.useFakeTimers({ toFake: ["Date"] });
  // The writer's first statement takes a second, and the reader's first is sent while it runs.
  const read = new Promise((resolve) => {
    vi.spyOn(pglite, "execProtocolRawStream").mockImplementationOnce((...request) => {
      resolve(
        reader.query("SELECT 1").then(() => reader.query("SELECT 2").then(() => reader.query("SELECT 3"))),
      );
      vi.setSystemTime(Date.now() + 1_000);
      return execute(...request);
    });
  });
  const written = writer
    .query("SELECT 1")
    .then(() => writer.query("SELECT 2").then(() => order.push("writer")));
  await read.then(() => order.push("reader"));
  vi.setSystemTime(Date.now() + 1_000);
  await written;
  vi.useRealTimers();
  writer.release();
  reader.release();
  expect(order).toEqual(["reader", "writer"]);
});

test("a request of many chunks arrives whole", async () => {
  const text = "é".repeat(3_000_000);
  expect((await pool.query("SELECT $1::text AS text", [text])).rows[0].text === text).toBe(true);
});

test("a commit syncs, and a read does not", async () => {
  await stored();
  const fsync = vi.spyOn(fs, "fsyncSync");
  await pool.query("SELECT 1");
  expect(fsync).not.toHaveBeenCalled();
  await pool.query("INSERT INTO t VALUES (1)");
  expect(fsync).toHaveBeenCalled();
  fsync.mockRestore();
});
