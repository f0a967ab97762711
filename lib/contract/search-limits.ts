/** What bounds the cost of one search, and of one report's entry. docs/search.md explains each. */
export const SEARCH_LIMITS = {
  queryLength: 4_000,
  queryTerms: 200,
  /** Matches that are counted, and that the facets are taken from. */
  counted: 2_000,
  /** Reports, and characters in them, that one request reads to check phrases. */
  checkedReports: 1_000,
  checkedCharacters: 20_000_000,
  /** Matching reports whose groups are listed. */
  groupedMatches: 20_000,
  pageSize: 50,
  largestPage: 500,
  /** Of one post or attachment. */
  readCharacters: 2_000_000,
  entryTerms: 20_000,
  entryPhraseCharacters: 500_000,
} as const;
