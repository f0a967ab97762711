import type { Socket } from "node:net";
import path from "node:path";
import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import type { Settings } from "@/lib/settings";
import type { Database } from "./client";
import { embeddedPoolConfig } from "./embedded/pool";
import { PrismaClient } from "./generated/client";
import { migrate } from "./migrate";
import { optimizeOnlyHotWasm } from "./optimize-only-hot-wasm";

export type DatabasePlace = Pick<Settings, "DATABASE_URL" | "CRASHDEX_DATA">;

// Dates are stored without a zone. Compiling a query costs more than any query here does.
const SESSION = "-c timezone=UTC -c jit=off";

const PATIENCE_MS = 10_000;

/** Told why nothing is happening, and what to do about it. */
export type OnWait = (notice: string) => void;

function ignore(): void {}

function explainWait({ DATABASE_URL, CRASHDEX_DATA }: DatabasePlace): string {
  return DATABASE_URL
    ? "Still waiting for PostgreSQL. Another Crashdex process may be writing. If that one was stopped, " +
        "as by Ctrl+Z, resume or end it: nothing that it saved is lost."
    : "Still waiting for the database. If no other Crashdex command is at work, it is frozen: end the process " +
        `whose id is in ${path.join(CRASHDEX_DATA, "database.lock")} with kill -9. Nothing that was saved is lost.`;
}

/** Calls back when a query has had no reply for a while. */
function watchSilence(client: pg.ClientBase, onSilence: () => void): void {
  const inside = client as pg.ClientBase & { readyForQuery: boolean; connection: { stream: Socket } };
  inside.connection.stream.setTimeout(PATIENCE_MS).on("timeout", () => inside.readyForQuery || onSilence());
}

export function createPool(place: DatabasePlace, onWait: OnWait = ignore): pg.Pool {
  const { DATABASE_URL, CRASHDEX_DATA } = place;
  const onSilence = (): void => onWait(explainWait(place));
  const pool = new pg.Pool(
    DATABASE_URL
      ? { connectionString: DATABASE_URL, connectionTimeoutMillis: 30_000, keepAlive: true, options: SESSION }
      : embeddedPoolConfig(CRASHDEX_DATA, onSilence),
  );
  // A lost connection fails the query that needed it, and the pool opens another. Unheard, it ends the process.
  pool.on("error", ignore).on("connect", (client) => client.on("error", ignore));
  pool.on("connect", (client) => watchSilence(client, onSilence));
  return pool;
}

/** Opens the database, creating and migrating it as needed. */
export async function connect(place: DatabasePlace, onWait?: OnWait): Promise<Database> {
  optimizeOnlyHotWasm();
  const pool = createPool(place, onWait);
  const db = new PrismaClient({
    adapter: new PrismaPg(pool, { disposeExternalPool: true }),
    errorFormat: "minimal",
    transactionOptions: { maxWait: 60_000, timeout: 60_000 },
  });
  try {
    // Prisma compiles its engine while the embedded database starts. Without `$connect`, `$disconnect` leaves the pool open.
    await Promise.all([migrate(pool), db.$connect()]);
  } catch (error) {
    await pool.end();
    throw error;
  }
  return db;
}
