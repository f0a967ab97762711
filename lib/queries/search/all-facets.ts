import type { Database } from "@/lib/db/client";
import { emptyQuery, type Facets } from "@/lib/search";
import { cachedBriefly } from "./cached-briefly";
import { countMatches } from "./count-matches";

/** The facets of the search for everything. */
export const getAllFacets = cachedBriefly(async (db: Database): Promise<Facets> => {
  const { facets } = await countMatches(db, emptyQuery(), { withFacets: true, verdicts: new Map() });
  return facets;
});
