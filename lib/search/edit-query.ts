import { filterText } from "@/lib/contract/filter-names";
import { isFilter, readTokens, type Token } from "./read-tokens";

function without(query: string, tokens: Token[]): string {
  return tokens
    .reduceRight(
      (text, { start, raw }) => text.slice(0, start) + text.slice(start + raw.length).trimStart(),
      query,
    )
    .trim();
}

export function splitFilters(query: string): { filters: string; rest: string } {
  const filters = readTokens(query).filter(isFilter);
  return { filters: filters.map(({ raw }) => raw).join(" "), rest: without(query, filters) };
}

/** The query with the filter taken out if it is there, and else added. */
export function toggleFilter(query: string, name: string, value: string): { query: string; wasOn: boolean } {
  const tokens = readTokens(query);
  const same = tokens.filter(
    (t) => t.name === name && !t.negated && t.value.toLowerCase() === value.toLowerCase(),
  );
  if (same.length > 0) return { query: without(query, same), wasOn: true };
  const parts = [query.trim(), filterText(name, value)];
  // A quote left open would pair with the filter's own.
  const isOpen = tokens.some((token) => !token.quoted && /["“]/.test(token.value));
  return { query: (isOpen ? parts.reverse() : parts).join(" ").trim(), wasOn: false };
}
