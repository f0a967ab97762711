// The embedded database's own process. The first client starts it, and it ends soon after the last leaves.
import { once } from "node:events";
import { rmSync } from "node:fs";
import { createServer, type Socket } from "node:net";
import { messageOf } from "@/lib/model/errors";
import { optimizeOnlyHotWasm } from "../optimize-only-hot-wasm";
import { dataFolderAt } from "./folder";
import { openCluster } from "./open-cluster";
import { SharedSession } from "./shared-session";

const LINGER_MS = 3_000;
const IDLE_OWNER_MS = 30_000;
const CHECKPOINT_EVERY_MS = 1_000;
// PGlite never checkpoints, so its log would grow without end. After a checkpoint each page that changes is logged
// whole, and an import touches pages all over the indexes. So the larger the database, the longer its log may be.
const CHECKPOINT_IF_DUE = `DO $$ BEGIN
  IF (SELECT pg_wal_lsn_diff(pg_current_wal_insert_lsn(), redo_lsn) FROM pg_control_checkpoint())
    > (SELECT least(100e6 + sum(relpages) * 8192, 1e9) FROM pg_class)
  THEN CHECKPOINT; END IF; END $$`;

async function serveFolder(root: string, isBrief: boolean): Promise<void> {
  process.umask(0o077);
  optimizeOnlyHotWasm();
  // This process may start after its client has ended, and must not bring back a folder that was deleted since.
  const folder = dataFolderAt(root);
  const { lockFolder } = await import("./lock").catch(() => {
    throw new Error(
      "Its file lock has no build for this system, as on musl (Alpine). " +
        "Use a system with glibc, or set DATABASE_URL to a PostgreSQL server.",
    );
  });
  const lock = lockFolder(folder.lock);
  if (!lock) return;
  const pglite = await openCluster(folder.cluster, { isBrief });
  const session = new SharedSession(pglite, { idleOwnerMs: IDLE_OWNER_MS, onPanic: () => process.exit(1) });
  const clients = new Set<Socket>();

  // If the folder was deleted, its path may be another process's by now, and nothing more may be written.
  const exitIfFolderIsGone = (): void => {
    if (!lock.isStillHeld()) process.exit(0);
  };
  const stop = (): void => {
    exitIfFolderIsGone();
    server.close();
    for (const client of clients) client.destroy();
    void pglite.close().finally(() => process.exit(0));
  };

  const linger = setTimeout(() => clients.size === 0 && stop(), LINGER_MS);
  let checkedAt = Date.now();
  const server = createServer((client) => {
    clients.add(client);
    client.on("data", () => {
      if (Date.now() - checkedAt < CHECKPOINT_EVERY_MS) return;
      exitIfFolderIsGone();
      if (session.runIfIdle(CHECKPOINT_IF_DUE)) checkedAt = Date.now();
    });
    client.on("close", () => {
      clients.delete(client);
      linger.refresh();
    });
    session.serve(client);
  });
  rmSync(folder.socket, { force: true });
  await once(server.listen(folder.socket), "listening");
  process.once("SIGTERM", stop);
}

serveFolder(process.argv[2] ?? "", process.argv[3] === "--brief").catch((error: unknown) => {
  console.error(`${new Date().toISOString()} could not start:\n${messageOf(error).replaceAll("\n", " ")}`);
  process.exit(1);
});
