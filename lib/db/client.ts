import type { Prisma, PrismaClient } from "./generated/client";

export { Prisma } from "./generated/client";

export type Database = PrismaClient;
export type Transaction = Prisma.TransactionClient;
export type Reader = Database | Transaction;

// Next evaluates a module once for each route bundle, so the one client lives on globalThis.
const shared = globalThis as { crashdexDatabase?: Database };

export function shareDatabase(db: Database): void {
  shared.crashdexDatabase = db;
}

/** The database that `crashdex serve` opened, for pages and routes. */
export function getDatabase(): Promise<Database> {
  return shared.crashdexDatabase
    ? Promise.resolve(shared.crashdexDatabase)
    : Promise.reject(new Error("No database is open. Start the server with `crashdex serve`."));
}
