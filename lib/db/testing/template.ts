import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, renameSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import type pg from "pg";
import { PACKAGE_ROOT } from "@/lib/package-root";
import { openCluster, POSTGRES_MAJOR } from "../embedded/open-cluster";
import { migrate, readMigrations } from "../migrate";
import { removeFolderInUse } from "./remove-folder";

const CACHE = path.join(PACKAGE_ROOT, "node_modules", ".cache", "crashdex");
const SCHEMA = createHash("sha256")
  .update(
    readMigrations()
      .map(({ sql }) => sql)
      .join(),
  )
  .digest("hex")
  .slice(0, 12);

/** A migrated cluster with no rows, for tests to copy: making one takes seconds. */
export const TEMPLATE = path.join(CACHE, `postgres-${POSTGRES_MAJOR}-${SCHEMA}`);

export async function prepareTemplate() {
  if (existsSync(TEMPLATE)) return;
  mkdirSync(CACHE, { recursive: true });
  const draft = `${TEMPLATE}.${process.pid}`;
  const cluster = await openCluster(draft);
  const query = (sql: string, values?: unknown[]) =>
    values ? cluster.query(sql, values) : cluster.exec(sql).then((results) => results.at(-1));
  await migrate({ connect: () => ({ query, release() {} }) } as unknown as pg.Pool);
  await cluster.close();
  renameSync(draft, TEMPLATE);
}

/** Every temporary folder of the run is made inside one, which is removed afterwards. */
export async function setup() {
  await prepareTemplate();
  const folder = mkdtempSync(path.join(tmpdir(), "crashdex-"));
  process.env.TMPDIR = folder;
  return () => removeFolderInUse(folder);
}
