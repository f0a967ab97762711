import { commitPath, reportPath } from "@/lib/contract/paths";
import type { Database } from "@/lib/db/client";
import { readJump } from "@/lib/search";
import { findNamedReports } from "./search/find-named";

async function findCommit(db: Database, start: string): Promise<string | null> {
  // Hashes are hexadecimal, so this range is those with the start, in any collation.
  const range = { gte: start, lte: start.padEnd(40, "f") };
  const commits = await db.commit.findMany({ where: { hash: range }, select: { hash: true }, take: 10 });
  const hashes = new Set(commits.map(({ hash }) => hash));
  return hashes.size === 1 ? (commits[0]?.hash ?? null) : null;
}

/** The page of the one imported report or commit that a query names, if it does. */
export async function findNamedPage(db: Database, query: string): Promise<string | null> {
  const jump = readJump(query);
  const [key, another] = await findNamedReports(db, jump);
  if (key) return another ? null : reportPath(key);
  const hash = jump.hash && (await findCommit(db, jump.hash));
  return hash ? commitPath(hash) : null;
}
