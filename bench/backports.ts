// Counts the release-branch commits called backports that are tied to an original: tsx bench/backports.ts CLONE OWNER/NAME
import { connect } from "@/lib/db/connect";
import { tiesOf } from "@/lib/fixes/history/commit-ties";
import { tokenOf } from "@/lib/fixes/refs";
import { importClone } from "@/lib/ingest/history/import-clone";
import { groupBy } from "@/lib/model/group-by";
import { loadCommitPool } from "@/lib/store/load-commit-pool";
import { withScratchDatabase } from "./support/scratch";

const [path, repo] = process.argv.slice(2);
if (!path || !repo) throw new Error("Usage: tsx bench/backports.ts CLONE OWNER/NAME");

await withScratchDatabase(async (place) => {
  const db = await connect(place);
  await importClone(db, { type: "clone", path, repo });
  const hashes = (await db.commit.findMany({ where: { message: { contains: "Backport" } } })).map(
    ({ hash }) => hash,
  );
  const pool = await loadCommitPool(db, hashes.map(tokenOf));
  const backports = hashes
    .flatMap((hash) => pool.find(hash, null) ?? [])
    .filter((commit) => pool.locate(commit).role === "release")
    .filter(({ facts: { subject } }) => subject.includes("Backport") && !subject.startsWith("Revert"));
  const byMethod = groupBy(
    backports,
    (commit) => tiesOf(pool, commit).find(({ kind }) => kind === "copies")?.method ?? "untied",
  );
  const untied = byMethod.get("untied") ?? [];
  for (const { hash, facts } of untied) console.log(`untied  ${hash.slice(0, 9)} ${facts.subject}`);
  console.log(`${backports.length - untied.length} of ${backports.length} tied`);
  for (const [method, commits] of byMethod) console.log(`  ${method}: ${commits.length}`);
  await db.$disconnect();
});
