import { Prisma, type Database } from "@/lib/db/client";
import {
  countFacets,
  type FacetValue,
  type MonthCount,
  OVERVIEW_SEARCHES,
  parseQuery,
  type Period,
  periodsOf,
} from "@/lib/search";
import { listGroups, type GroupRow } from "./list-groups";
import { searchReports, type SearchResult } from "./search-reports";
import { cachedBriefly } from "./search/cached-briefly";
import { selectedEntries } from "./search/entry-sql";
import { runIndexed } from "./search/run-indexed";

export type Overview = {
  periods: Period[];
  crashes: number;
  open: number;
  undated: number;
  passes: FacetValue[];
  files: FacetValue[];
  unfixedGroups: GroupRow[];
  fixedElsewhere: SearchResult;
};

const LISTED = 10;

function countByMonth(db: Database, q: string): Promise<MonthCount[]> {
  return runIndexed<MonthCount>(
    db,
    Prisma.sql`
      SELECT left("byCreated", 6) AS month, count(*)::int FROM ${selectedEntries(parseQuery(q))} selected GROUP BY 1`,
  );
}

const sum = (counts: MonthCount[]): number => counts.reduce((total, { count }) => total + count, 0);

export const getOverview = cachedBriefly(async (db: Database): Promise<Overview> => {
  const all = await countByMonth(db, OVERVIEW_SEARCHES.crashes);
  const open = await countByMonth(db, OVERVIEW_SEARCHES.open);
  const facets = countFacets(
    await runIndexed<{ facet: string; count: number }>(
      db,
      Prisma.sql`
        SELECT facet, count(*)::int
        FROM (SELECT unnest(facets) AS facet FROM ${selectedEntries(parseQuery(OVERVIEW_SEARCHES.open))} selected) listed
        WHERE starts_with(facet, 'toppass:') OR starts_with(facet, 'topfile:') GROUP BY facet`,
    ),
  );
  const { groups } = await listGroups(db, { show: "unfixed", limit: LISTED });
  return {
    periods: periodsOf(all, open),
    crashes: sum(all),
    open: sum(open),
    undated: sum(all.filter(({ month }) => month === "")),
    passes: facets.toppass?.slice(0, LISTED) ?? [],
    files: facets.topfile?.slice(0, LISTED) ?? [],
    unfixedGroups: groups.filter(({ size }) => size > 1),
    fixedElsewhere: await searchReports(db, { q: OVERVIEW_SEARCHES.fixedElsewhere, limit: LISTED }),
  };
});
