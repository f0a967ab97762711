import type { Database } from "@/lib/db/client";
import type { Facets } from "@/lib/search/count-facets";
import { emptyQuery } from "@/lib/search/query";
import { countMatches } from "./count-matches";
import { cachedBriefly } from "./cached-briefly";

/** The facets of the search for everything. */
export const getAllFacets = cachedBriefly(async (db: Database): Promise<Facets> => {
  const { facets } = await countMatches(db, emptyQuery(), { withFacets: true, verdicts: new Map() });
  return facets;
});
