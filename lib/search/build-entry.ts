import { SEARCH_LIMITS } from "@/lib/contract/search-limits";
import { slugOf, sortKeyOf } from "@/lib/model/keys";
import { splitName } from "@/lib/model/split-name";
import { hashText } from "@/lib/signature";
import { stampOf } from "./date-range";
import { entryTextOf } from "./entry-text";
import { facetValuesOf, filterValuesOf, type FilterValue, type Searchable } from "./entry-values";
import { filterTerm } from "./filters";
import { EVERY_REPORT, fieldTerm, versionKey } from "./terms";
import { fold } from "./words";

export type SortValues = Record<
  "byKey" | "byCreated" | "byClosed" | "byTitle" | "byFrame" | "byPass" | "byTool" | "byVersion",
  string
>;

/** `terms` has one a line: a long list costs far more to hand from a worker thread. */
export type Entry = SortValues & { terms: string; facets: string[]; words: string; values: FilterValue[] };

/** A tsvector holds 1 MB, and a character takes up to three bytes. */
const TERM_CHARACTERS = 300_000;
const LONGEST_SORT_VALUE = 100;
const LONGEST_FACET = 200;

function capTerms(lists: string[][]): string[] {
  const distinct = new Set<string>();
  for (const terms of lists) for (const term of terms) distinct.add(term);
  let room = TERM_CHARACTERS;
  return [...distinct].slice(0, SEARCH_LIMITS.entryTerms).filter((term) => (room -= term.length) >= 0);
}

/** One value for each term, so that no report counts twice. */
function facetsOf(report: Searchable): string[] {
  const values = facetValuesOf(report).filter(({ value }) => value.length <= LONGEST_FACET);
  return [
    ...new Map(values.map(({ name, value }) => [filterTerm(name, value), `${name}:${value}`])).values(),
  ];
}

function sortValuesOf({ thread, crashes: [crash] }: Searchable): SortValues {
  const name = (text: string | null | undefined): string =>
    fold(text ?? "")
      .trim()
      .slice(0, LONGEST_SORT_VALUE);
  const key = sortKeyOf(thread.key);
  const version = crash?.build.version;
  return {
    byKey: key.length > LONGEST_SORT_VALUE ? key.slice(0, LONGEST_SORT_VALUE) + hashText(key) : key,
    byCreated: stampOf(thread.createdAt),
    byClosed: stampOf(thread.closedAt),
    byTitle: name(thread.title),
    byFrame: name(splitName(crash?.signature.topFrame ?? "").short),
    byPass: name(crash?.pass),
    byTool: name(crash?.tool),
    byVersion: version ? versionKey(name(version)).replace(/\d+/g, (n) => n.padStart(5, "0")) : "",
  };
}

export const keyTerm = (key: string): string => fieldTerm("key", hashText(slugOf(key)));

export function buildEntry(report: Searchable): Entry {
  const values = filterValuesOf(report);
  const { terms, words } = entryTextOf(report);
  const filterTerms = values.map(({ name, value }) => filterTerm(name, value));
  return {
    ...sortValuesOf(report),
    terms: capTerms([[EVERY_REPORT, keyTerm(report.thread.key)], filterTerms, ...terms]).join("\n"),
    facets: facetsOf(report),
    words,
    values,
  };
}
