import { randomUUID } from "node:crypto";
import { cpSync, mkdtempSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import pg from "pg";
import { removeFolderInUse } from "./remove-folder";
import { TEMPLATE } from "./template";

export type TestPlace = { DATABASE_URL?: string; CRASHDEX_DATA: string };

/** When set, tests make their databases on this PostgreSQL server instead of embedding one. */
export const POSTGRES_URL = process.env.TEST_DATABASE_URL;

/** A closed port, so that no test reaches the real GitHub by mistake. */
export const NO_GITHUB = "http://127.0.0.1:9";

async function onServer(sql: string) {
  const client = new pg.Client(POSTGRES_URL);
  await client.connect();
  await client.query(sql).finally(() => client.end());
}

export function createEmbeddedPlace(): TestPlace {
  const folder = mkdtempSync(path.join(tmpdir(), "crashdex-test-"));
  cpSync(TEMPLATE, path.join(folder, "postgres"), { recursive: true });
  return { CRASHDEX_DATA: folder };
}

export async function createPlace(): Promise<TestPlace> {
  if (!POSTGRES_URL) return createEmbeddedPlace();
  const url = new URL(POSTGRES_URL);
  url.pathname = `crashdex_test_${randomUUID().replaceAll("-", "")}`;
  await onServer(`CREATE DATABASE ${url.pathname.slice(1)}`);
  return { DATABASE_URL: url.href, CRASHDEX_DATA: mkdtempSync(path.join(tmpdir(), "crashdex-test-")) };
}

/** The id of the embedded database's process. */
export function databaseProcess(place: TestPlace) {
  return Number(readFileSync(path.join(place.CRASHDEX_DATA, "database.lock"), "utf8"));
}

/** The embedded database's process may still be running. It notices that its folder is gone, and ends. */
export async function removePlace(place: TestPlace) {
  if (place.DATABASE_URL)
    await onServer(`DROP DATABASE ${new URL(place.DATABASE_URL).pathname.slice(1)} (FORCE)`);
  removeFolderInUse(place.CRASHDEX_DATA);
}

/** The environment of a child process that uses this database, whatever the developer's own is. */
export function environmentFor(place: TestPlace, extra: Record<string, string> = {}) {
  return {
    ...process.env,
    DATABASE_URL: "",
    GITHUB_TOKEN: "",
    GITHUB_API_URL: NO_GITHUB,
    ...place,
    ...extra,
  };
}
