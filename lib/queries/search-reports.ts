import { listedReportSchema, type SearchJson, type SearchRequest } from "@/lib/contract/search";
import { SEARCH_LIMITS } from "@/lib/contract/search-limits";
import type { Database } from "@/lib/db/client";
import { type Facets, type Phrase, readCursor, writeCursor } from "@/lib/search";
import { nameUnknownValues } from "./complete-value";
import { countMatches } from "./search/count-matches";
import { orderingFor, pageOfReports, type Ordering } from "./search/page-of-reports";
import type { ReportRow } from "./search/report-rows";
import { resolveQuery } from "./search/resolve-query";

export type SearchResult = Omit<SearchJson, "reports"> &
  Ordering & {
    reports: ReportRow[];
    rowsBefore: number;
    previous: string | null;
    /** Empty unless asked for. When the total is capped, each count is a lower bound. */
    facets: Facets;
    phrases: Phrase[];
  };

const CUT_SHORT =
  "Checking the phrase stopped at this page's limit, and there may be more matches: go on to the next page, or add a rarer word or a filter.";

/** One page of a search, for the pages, the CLI and the API alike. A query that is wrong throws. */
export async function searchReports(
  db: Database,
  request: Partial<SearchRequest> & { withFacets?: boolean },
): Promise<SearchResult> {
  const { q = "", limit = SEARCH_LIMITS.pageSize, withFacets = false } = request;
  const query = await resolveQuery(db, q);
  const ordering = orderingFor(query, request);
  const name = `${ordering.sort} ${ordering.order}`;
  const cursor = request.cursor ? readCursor(name, request.cursor) : null;
  const verdicts = new Map<number, boolean>();
  const { isBroad, ...counted } = await countMatches(db, query, { withFacets, verdicts });
  const page = await pageOfReports(db, query, { ...ordering, cursor, limit, isBroad, verdicts });
  // A page may find what the count stopped short of, and a first page that is also the last is the count.
  const isWhole = !cursor && !page.next;
  const hints = isWhole && page.rows.length === 0 ? await nameUnknownValues(db, query) : [];
  return {
    ...counted,
    ...ordering,
    total: isWhole ? page.rows.length : Math.max(counted.total, page.rows.length),
    totalIsCapped: counted.totalIsCapped && !(isWhole && page.rows.length === counted.total),
    reports: page.rows,
    rowsBefore: page.rowsBefore,
    next: page.next && writeCursor(name, page.next),
    previous: page.previous && writeCursor(name, page.previous),
    notes: [...query.notes, ...(page.isCutShort ? [CUT_SHORT] : hints)],
    phrases: query.phrases,
  };
}

export function toSearchJson({ total, totalIsCapped, next, reports, notes }: SearchResult): SearchJson {
  return { total, totalIsCapped, next, reports: reports.map((row) => listedReportSchema.parse(row)), notes };
}
