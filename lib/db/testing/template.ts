import { mkdirSync, existsSync, renameSync } from "node:fs";
import path from "node:path";
import { PACKAGE_ROOT } from "@/lib/package-root";
import { openCluster, POSTGRES_MAJOR } from "../embedded/open-cluster";

const CACHE = path.join(PACKAGE_ROOT, "node_modules", ".cache", "crashdex");

/** An empty cluster for tests to copy: making one takes seconds. */
export const TEMPLATE = path.join(CACHE, `postgres-${POSTGRES_MAJOR}`);

export async function setup() {
  if (existsSync(TEMPLATE)) return;
  mkdirSync(CACHE, { recursive: true });
  const draft = `${TEMPLATE}.${process.pid}`;
  await (await openCluster(draft)).close();
  renameSync(draft, TEMPLATE);
}
