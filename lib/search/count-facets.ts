import { filterTerm, isValueFilter } from "./filters";

export type FacetValue = { value: string; count: number };
export type Facets = Partial<Record<string, FacetValue[]>>;

/** Facets by filter name, the commonest value first. Spellings that one filter finds are counted as one. */
export function countFacets(counts: { facet: string; count: number }[]): Facets {
  const byTerm = new Map<string, FacetValue & { name: string }>();
  for (const { facet, count } of counts.toSorted(
    (a, b) => b.count - a.count || (a.facet < b.facet ? -1 : 1),
  )) {
    // "tool:opt", or a status term: ":is:fixed"
    const [, name = "", value = ""] = /^:?([a-z]+):([^]*)$/.exec(facet) ?? [];
    if (!isValueFilter(name)) continue;
    const term = filterTerm(name, value);
    const known = byTerm.get(term) ?? { name, value, count: 0 };
    byTerm.set(term, { ...known, count: known.count + count });
  }
  const facets: Facets = {};
  for (const { name, ...value } of [...byTerm.values()].sort((a, b) => b.count - a.count)) {
    (facets[name] ??= []).push(value);
  }
  return facets;
}
