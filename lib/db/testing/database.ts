import { afterAll, beforeAll, beforeEach } from "vitest";
import { type Database, shareDatabase } from "../client";
import { connect, createPool } from "../connect";
import { createPlace, POSTGRES_URL, removePlace, type TestPlace } from "./place";

export async function emptyDatabase(db: Database) {
  await db.$executeRawUnsafe(`DO $$ DECLARE name text; BEGIN
    SET LOCAL session_replication_role = replica;
    FOR name IN SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND tablename <> '_prisma_migrations'
    LOOP EXECUTE format('DELETE FROM %I', name); END LOOP; END $$`);
}

let embedded: TestPlace | undefined;

/** Starting an embedded database takes seconds, so a worker's files share one. PostgreSQL makes one at once. */
async function borrowPlace(): Promise<TestPlace> {
  if (POSTGRES_URL) return createPlace();
  if (!embedded) {
    embedded = await createPlace();
    // An open connection keeps its process alive between files.
    const keeper = await createPool(embedded).connect();
    (keeper as unknown as { unref(): void }).unref();
  }
  return embedded;
}

/** A database for the file, emptied before each test. `getDatabase()` gives it too. */
export function useTestDatabase({ keepRows = false } = {}) {
  let opened: Database;
  const place = {} as TestPlace;
  beforeAll(async () => {
    opened = await connect(Object.assign(place, await borrowPlace()));
    shareDatabase(opened);
    if (keepRows) await emptyDatabase(opened);
  });
  if (!keepRows) beforeEach(() => emptyDatabase(opened));
  afterAll(async () => {
    await opened.$disconnect();
    if (POSTGRES_URL) await removePlace(place);
  });
  // A stand-in, so that a file can name `db` before it is open.
  const db = new Proxy({} as Database, { get: (_, name) => Reflect.get(opened, name) });
  return { db, place };
}
