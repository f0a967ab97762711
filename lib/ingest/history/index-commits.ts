import type { Transaction } from "@/lib/db/client";
import { commitTokens, readMessage, tokenOf } from "@/lib/fixes";
import { unsettleByTokens } from "../links/unsettle-by-tokens";

export type CommitRow = { id: number; repo: string; hash: string; message: string };

/** Makes stored commits findable, and unsettles the reports that they are news to. */
export async function indexCommits(tx: Transaction, commits: CommitRow[]): Promise<void> {
  const rows = commits.flatMap(({ id, repo, message }) =>
    commitTokens(readMessage(message, repo)).map((token) => ({ id, token })),
  );
  const tokens = rows.map(({ token }) => token);
  await tx.$executeRaw`
    INSERT INTO "CommitToken" (token, "commitId")
    SELECT * FROM unnest(${tokens}::text[], ${rows.map(({ id }) => id)}::int[])
    ON CONFLICT DO NOTHING`;
  await unsettleByTokens(tx, [...tokens, ...commits.map(({ hash }) => tokenOf(hash))]);
}
