import type { Transaction } from "@/lib/db/client";
import { storable } from "@/lib/db/storable";
import { evidenceOf } from "@/lib/match/evidence";
import { countedTerms, postedTerms } from "@/lib/match/index-terms";
import { reportProfiles } from "@/lib/match/report-profiles";
import { hashText } from "@/lib/signature/hash-text";
import type { AnalyzedReport } from "./analyze-thread";

type IndexRow = {
  id: string;
  reportId: number;
  position: number | null;
  content: string;
  counted: string;
  posted: string;
};

/** An array as PostgreSQL writes it. Sent as text, a long one costs far less than through the query builder. */
const literal = (numbers: Iterable<number>): string => `{${[...numbers].join()}}`;

function indexRows({ id, slug, thread, crashes, reproducers }: AnalyzedReport): IndexRow[] {
  const profiles = reportProfiles({ title: thread.title, crashes, command: reproducers[0]?.command ?? null });
  return profiles.map(({ position, profile }) => {
    const evidence = evidenceOf(profile);
    return {
      id: BigInt.asIntN(64, BigInt(`0x${hashText(`${slug} ${position}`)}`)).toString(),
      reportId: id,
      position,
      content: JSON.stringify(profile),
      counted: literal(countedTerms(evidence)),
      posted: literal(postedTerms(evidence)),
    };
  });
}

/** Stores the reports' crashes, and adds them to the index that lookups read. */
export async function storeCrashes(tx: Transaction, reports: AnalyzedReport[]): Promise<void> {
  const crashes = reports.flatMap(({ id, crashes }) =>
    crashes.map(({ signature }, position) => ({
      reportId: id,
      position,
      signature: storable(signature.text),
      signatureHash: signature.hash,
    })),
  );
  if (crashes.length > 0) await tx.crash.createMany({ data: crashes });
  const rows = reports.flatMap(indexRows);
  if (rows.length === 0) return;
  await tx.$executeRaw`
    WITH added AS (
      INSERT INTO "Profile" (id, "reportId", position, content, counted, posted)
      SELECT * FROM json_to_recordset(${JSON.stringify(rows)}::json)
        AS row(id bigint, "reportId" int, position int, content text, counted int[], posted int[])
      RETURNING id, counted, posted
    ), postings AS (
      INSERT INTO "Posting" (term, "profileId") SELECT term, id FROM added, unnest(posted) term ORDER BY term
    )
    INSERT INTO "Term" (hash, count)
    SELECT hash, count(*) FROM added, unnest(counted) hash GROUP BY hash ORDER BY hash
    ON CONFLICT (hash) DO UPDATE SET count = "Term".count + excluded.count`;
}

/** Takes back all that `storeCrashes` stored for these reports. */
export async function removeCrashes(tx: Transaction, reportIds: number[]): Promise<void> {
  if (reportIds.length === 0) return;
  const ids = literal(reportIds);
  await tx.$executeRaw`
    WITH crashes AS (
      DELETE FROM "Crash" WHERE "reportId" = ANY(${ids}::int[])
    ), removed AS (
      DELETE FROM "Profile" WHERE "reportId" = ANY(${ids}::int[]) RETURNING id, counted, posted
    ), postings AS (
      DELETE FROM "Posting" USING removed, unnest(posted) AS gone(term)
      WHERE "Posting".term = gone.term AND "profileId" = removed.id
    )
    MERGE INTO "Term"
    USING (SELECT hash, count(*) FROM removed, unnest(counted) hash GROUP BY hash) lost ON "Term".hash = lost.hash
    WHEN MATCHED AND "Term".count = lost.count THEN DELETE
    WHEN MATCHED THEN UPDATE SET count = "Term".count - lost.count`;
}
