import { SEARCH_LIMITS } from "@/lib/contract/search-limits";
import { Prisma, type Database } from "@/lib/db/client";
import { countFacets, type Facets, type Query } from "@/lib/search";
import { cachedBriefly } from "./cached-briefly";
import { phraseSieve, type Candidate } from "./check-phrases";
import { everyMatch, filtersAlone, type Selection } from "./entry-sql";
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
  const entries = Prisma.sql`${everyMatch(query)} LIMIT ${cap}`;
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

async function countEntries(
  db: Database,
  entries: Prisma.Sql,
  withFacets: boolean,
): Promise<{ total: number; facets: Facets }> {
  const facets = withFacets ? Prisma.sql`facets || "statusTerms"` : Prisma.sql`'{}'::text[]`;
  const [row] = await runIndexed<{ total: number; counts: { facet: string; count: number }[] | null }>(
    db,
    Prisma.sql`
      WITH matches AS MATERIALIZED (SELECT ${facets} AS facets FROM (${entries}) entries)
      SELECT (SELECT count(*)::int FROM matches) AS total, (
        SELECT json_agg(counts) FROM (
          SELECT facet, count(*)::int FROM (SELECT unnest(facets) AS facet FROM matches) listed GROUP BY facet
        ) counts
      ) AS counts`,
  );
  return { total: row?.total ?? 0, facets: countFacets(row?.counts ?? []) };
}

const countAll = cachedBriefly((db: Database, selection: Selection, withFacets: boolean) =>
  countEntries(db, everyMatch(selection), withFacets),
);

/** Exact for filters alone. With words, counting stops at a limit. */
export async function countMatches(
  db: Database,
  query: Query,
  { withFacets, verdicts }: { withFacets: boolean; verdicts?: Map<number, boolean> },
): Promise<Counted> {
  const selection = filtersAlone(query);
  if (selection) {
    const counted = await countAll(db, selection, withFacets);
    return { ...counted, totalIsCapped: false, isBroad: counted.total > SEARCH_LIMITS.counted };
  }
  const { entries, checked } = await someMatches(db, query, SEARCH_LIMITS.counted + 1, verdicts);
  const { total, facets } = await countEntries(db, entries, withFacets);
  const isBroad = checked?.isBroad ?? total > SEARCH_LIMITS.counted;
  return {
    total: Math.min(total, SEARCH_LIMITS.counted),
    totalIsCapped: checked?.isCapped ?? isBroad,
    isBroad,
    facets,
  };
}
