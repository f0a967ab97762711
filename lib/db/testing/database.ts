import { afterAll, beforeAll, beforeEach } from "vitest";
import { type Database, shareDatabase } from "../client";
import { connect } from "../connect";
import { createPlace, removePlace, type TestPlace } from "./place";

export async function emptyDatabase(db: Database) {
  await db.$executeRawUnsafe(`DO $$ DECLARE name text; BEGIN
    SET LOCAL session_replication_role = replica;
    FOR name IN SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND tablename <> '_prisma_migrations'
    LOOP EXECUTE format('DELETE FROM %I', name); END LOOP; END $$`);
}

/** One database for the file, emptied before each test. `getDatabase()` gives it too. */
export function useTestDatabase({ keepRows = false } = {}) {
  let opened: Database;
  const place = {} as TestPlace;
  beforeAll(async () => {
    opened = await connect(Object.assign(place, await createPlace()));
    shareDatabase(opened);
  });
  if (!keepRows) beforeEach(() => emptyDatabase(opened));
  afterAll(async () => {
    await opened.$disconnect();
    await removePlace(place);
  });
  // A stand-in, so that a file can name `db` before it is open.
  const db = new Proxy({} as Database, { get: (_, name) => Reflect.get(opened, name) });
  return { db, place };
}
