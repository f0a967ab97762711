import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import type { Settings } from "@/lib/settings";
import type { Database } from "./client";
import { embeddedPoolConfig } from "./embedded/pool";
import { PrismaClient } from "./generated/client";
import { migrate } from "./migrate";

export type DatabasePlace = Pick<Settings, "DATABASE_URL" | "CRASHDEX_DATA">;

// Dates are stored without a zone. Compiling a query costs more than any query here does.
const SESSION = "-c timezone=UTC -c jit=off";

function ignore(): void {}

export function createPool({ DATABASE_URL, CRASHDEX_DATA }: DatabasePlace): pg.Pool {
  const pool = new pg.Pool(
    DATABASE_URL
      ? { connectionString: DATABASE_URL, connectionTimeoutMillis: 30_000, keepAlive: true, options: SESSION }
      : embeddedPoolConfig(CRASHDEX_DATA),
  );
  // A lost connection fails the query that needed it, and the pool opens another. Unheard, it ends the process.
  pool.on("error", ignore).on("connect", (client) => client.on("error", ignore));
  return pool;
}

/** Opens the database, creating and migrating it as needed. */
export async function connect(place: DatabasePlace): Promise<Database> {
  const pool = createPool(place);
  try {
    await migrate(pool);
  } catch (error) {
    await pool.end();
    throw error;
  }
  const db = new PrismaClient({
    adapter: new PrismaPg(pool, { disposeExternalPool: true }),
    errorFormat: "minimal",
    transactionOptions: { maxWait: 60_000, timeout: 60_000 },
  });
  // Until this, `$disconnect` would leave the pool open.
  await db.$connect();
  return db;
}
