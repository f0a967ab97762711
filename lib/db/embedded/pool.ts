import path from "node:path";
import pg from "pg";
import { CrashdexError } from "@/lib/model/errors";
import { prepareDataFolder, SOCKET_PORT } from "./folder";
import { ensureRunning } from "./launch";

/** A pool whose every new connection first sees to it that the database runs, so it recovers from a crash. */
export function embeddedPoolConfig(dataFolder: string, onSilence: () => void): pg.PoolConfig {
  if (process.platform === "win32") {
    throw new CrashdexError(
      "unavailable",
      "The embedded database does not run on native Windows. Use WSL, or set DATABASE_URL to a PostgreSQL server.",
    );
  }
  const folder = prepareDataFolder(dataFolder);
  let starting: Promise<void> | undefined;

  class LaunchingClient extends pg.Client {
    override connect(): Promise<pg.Client>;
    override connect(done: (error: Error) => void): void;
    override connect(done?: (error: Error) => void): Promise<pg.Client> | void {
      starting ??= ensureRunning(folder, onSilence).finally(() => (starting = undefined));
      if (!done) return starting.then(() => super.connect());
      starting.then(() => super.connect(done), done);
    }
  }

  return {
    Client: LaunchingClient,
    host: path.dirname(folder.socket),
    port: SOCKET_PORT,
    user: "postgres",
    ssl: false,
    // An open connection is what keeps the database's process alive.
    idleTimeoutMillis: 0,
  };
}
