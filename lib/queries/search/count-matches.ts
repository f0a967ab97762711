import { SEARCH_LIMITS } from "@/lib/contract/search-limits";
import { Prisma, type Database } from "@/lib/db/client";
import { countFacets, type Facets, type Query } from "@/lib/search";
import { phraseSieve, type Candidate } from "./check-phrases";
import { selectedEntries } from "./entry-sql";
import { runIndexed } from "./run-indexed";

export type Matches = {
  /** A query for the matching entries, at most `cap` of them. */
  entries: Prisma.Sql;
  /** Set once phrases were checked: whether some candidates were left unread. */
  checked?: { isCapped: boolean; isBroad: boolean };
};

export async function someMatches(
  db: Database,
  query: Query,
  cap: number,
  verdicts = new Map<number, boolean>(),
): Promise<Matches> {
  const entries = Prisma.sql`SELECT * FROM ${selectedEntries(query)} selected LIMIT ${cap}`;
  if (query.checks.length === 0) return { entries };
  const [found] = await runIndexed<{ ids: number[] | null; lengths: number[] | null }>(
    db,
    Prisma.sql`SELECT array_agg("reportId") AS ids, array_agg("textLength") AS lengths FROM (${entries}) entries`,
  );
  const candidates = (found?.ids ?? []).map((id, i): Candidate => ({
    id,
    textLength: found?.lengths?.[i] ?? 0,
  }));
  const answers = await phraseSieve(db, query.checks, verdicts)(candidates);
  const isBroad = candidates.length >= cap;
  const ids = candidates.filter((_, index) => answers[index]).map(({ id }) => id);
  return {
    entries: Prisma.sql`SELECT * FROM "SearchEntry" WHERE "reportId" = ANY(${ids}::int[])`,
    checked: { isCapped: isBroad || answers.length < candidates.length, isBroad },
  };
}

export type Counted = {
  total: number;
  totalIsCapped: boolean;
  /** The index selects more entries than are counted. */
  isBroad: boolean;
  facets: Facets;
};

export async function countMatches(
  db: Database,
  query: Query,
  { withFacets, verdicts }: { withFacets: boolean; verdicts: Map<number, boolean> },
): Promise<Counted> {
  const { entries, checked } = await someMatches(db, query, SEARCH_LIMITS.counted + 1, verdicts);
  const [row] = await runIndexed<{ found: number; counts: { facet: string; count: number }[] | null }>(
    db,
    Prisma.sql`
      WITH matches AS MATERIALIZED (SELECT facets || standing AS facets FROM (${entries}) entries)
      SELECT (SELECT count(*)::int FROM matches) AS found, (
        SELECT json_agg(counts) FROM (
          SELECT facet, count(*)::int
          FROM (SELECT unnest(facets) AS facet FROM (SELECT * FROM matches LIMIT ${SEARCH_LIMITS.counted}) counted) listed
          WHERE ${withFacets}::boolean GROUP BY facet
        ) counts
      ) AS counts`,
  );
  const found = row?.found ?? 0;
  const isBroad = checked?.isBroad ?? found > SEARCH_LIMITS.counted;
  return {
    total: Math.min(found, SEARCH_LIMITS.counted),
    totalIsCapped: checked?.isCapped ?? isBroad,
    isBroad,
    facets: countFacets(row?.counts ?? []),
  };
}
