import { afterAll, expect, test } from "vitest";
import { connect, createPool } from "./connect";
import { migrate, readMigrations } from "./migrate";
import { createPlace, removePlace } from "./testing/place";

const place = await createPlace();
const pool = createPool(place);
afterAll(() => pool.end().then(() => removePlace(place)));

const later = (name: string, sql: string) => ({ name, sql, checksum: name });
const applied = async () =>
  (await pool.query("SELECT migration_name AS name FROM _prisma_migrations ORDER BY 1")).rows.map(
    (row) => row.name,
  );
const current = readMigrations().map(({ name }) => name);

test("processes that start at once apply each migration once", async () => {
  await pool.query("DROP SCHEMA public CASCADE; CREATE SCHEMA public");
  await Promise.all([migrate(pool), migrate(pool), migrate(pool)]);
  expect(await applied()).toEqual(current);
});

test("an upgrade that fails leaves nothing of itself", async () => {
  await migrate(pool);
  const upgrade = [
    ...readMigrations(),
    later("9998", "CREATE TABLE half (n int)"),
    later("9999", "nonsense"),
  ];
  await expect(migrate(pool, upgrade)).rejects.toThrow("syntax error");
  expect(await applied()).toEqual(current);
  expect((await pool.query("SELECT to_regclass('half') AS found")).rows).toEqual([{ found: null }]);
});

test("a database from a newer release is refused untouched", async () => {
  await migrate(pool, [...readMigrations(), later("9999_future", "CREATE TABLE future (n int)")]);
  await expect(connect(place)).rejects.toThrow(/newer release.*9999_future/);
  expect(await applied()).toEqual([...current, "9999_future"]);
});
