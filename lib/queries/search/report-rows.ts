import type { ListedReportJson } from "@/lib/contract/search";
import { Prisma, type Database } from "@/lib/db/client";

/** A report as lists show it. */
export type ReportRow = ListedReportJson & { slug: string; groupSize: number; isExample: boolean };

type Stored = Omit<ReportRow, "createdAt" | "closedAt"> & {
  id: number;
  createdAt: Date | null;
  closedAt: Date | null;
};

async function loadRows(db: Database, where: Prisma.Sql): Promise<Map<number, ReportRow>> {
  const rows = await db.$queryRaw<Stored[]>`
    SELECT r.id, r.slug, r.key, r.title, r.state, r.status, r.labels, r."createdAt", r."closedAt", r."isExample",
      r.kind, r.message, r."topFrame", r.pass, r.tool, r.version, r.architecture,
      g.key AS "group", coalesce(g.size, 0) AS "groupSize"
    FROM "Report" r LEFT JOIN LATERAL (SELECT key, size FROM "Group" WHERE slug = r."groupSlug" LIMIT 1) g ON true
    WHERE ${where}`;
  return new Map(
    rows.map(({ id, createdAt, closedAt, ...row }) => [
      id,
      { ...row, createdAt: createdAt?.toISOString() ?? null, closedAt: closedAt?.toISOString() ?? null },
    ]),
  );
}

/** In the order of `ids`, without any that were deleted meanwhile. */
export async function reportRowsById(db: Database, ids: number[]): Promise<ReportRow[]> {
  const rows = await loadRows(db, Prisma.sql`r.id = ANY(${ids}::int[])`);
  return ids.flatMap((id) => rows.get(id) ?? []);
}

export async function reportRowsBySlug(db: Database, slugs: string[]): Promise<Map<string, ReportRow>> {
  const rows = await loadRows(db, Prisma.sql`r.slug = ANY(${slugs}::text[])`);
  return new Map([...rows.values()].map((row) => [row.slug, row]));
}
