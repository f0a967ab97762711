import { listedReportSchema, type ExportRequest, type ListedReportJson } from "@/lib/contract/search";
import { SEARCH_LIMITS } from "@/lib/contract/search-limits";
import type { Database } from "@/lib/db/client";
import type { Cursor } from "@/lib/search";
import { countMatches } from "./search/count-matches";
import { orderingFor, pageOfReports } from "./search/page-of-reports";
import { resolveQuery } from "./search/resolve-query";

/**
 * Every report that a search finds, a page at a time, so that no query holds the database for long.
 * A wrong query throws here, before anything is sent.
 */
export async function exportReports(
  db: Database,
  request: Omit<ExportRequest, "format">,
): Promise<AsyncIterable<ListedReportJson[]>> {
  const query = await resolveQuery(db, request.q);
  const verdicts = new Map<number, boolean>();
  const { isBroad } = await countMatches(db, query, { withFacets: false, verdicts });
  const wanted = { ...orderingFor(query, request), limit: SEARCH_LIMITS.largestPage, isBroad, verdicts };
  return (async function* pages(): AsyncGenerator<ListedReportJson[]> {
    let cursor: Cursor | null = null;
    do {
      const page = await pageOfReports(db, query, { ...wanted, cursor });
      yield page.rows.map((row) => listedReportSchema.parse(row));
      cursor = page.next;
    } while (cursor);
  })();
}
