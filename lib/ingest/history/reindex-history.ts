import type { Database } from "@/lib/db/client";
import { writeLocked } from "@/lib/db/write-locked";
import { COMMITS_A_BATCH, indexCommits } from "./store-commits";

/** Reads every stored commit message again. Each batch is replaced whole, so an interruption loses no link. */
export async function reindexHistory(db: Database): Promise<void> {
  for (let after: number | undefined = 0; after !== undefined;) {
    const from: number = after;
    after = await writeLocked(db, async (tx) => {
      const commits = await tx.commit.findMany({
        where: { id: { gt: from } },
        select: { id: true, repo: true, hash: true, message: true },
        orderBy: { id: "asc" },
        take: COMMITS_A_BATCH,
      });
      const last = commits.at(-1)?.id;
      await tx.$executeRaw`DELETE FROM "CommitToken" WHERE "commitId" > ${from} AND "commitId" <= ${last ?? 2 ** 31 - 1}`;
      await indexCommits(tx, commits);
      return last;
    });
  }
}
