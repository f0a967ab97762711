export const REPORT_SORTS = [
  "relevance",
  "created",
  "closed",
  "key",
  "title",
  "frame",
  "pass",
  "tool",
  "version",
] as const;
export const GROUP_SORTS = ["size", "open", "seen"] as const;
export const ORDERS = ["asc", "desc"] as const;

export type ReportSort = (typeof REPORT_SORTS)[number];
export type GroupSort = (typeof GROUP_SORTS)[number];
export type Order = (typeof ORDERS)[number];

const ALPHABETICAL: readonly string[] = ["title", "frame", "pass", "tool"] satisfies ReportSort[];

/** Names run from A, and dates and numbers from the greatest. */
export const defaultOrder = (sort: string): Order => (ALPHABETICAL.includes(sort) ? "asc" : "desc");

export const GROUP_SHOWS = ["all", "unfixed", "fixed"] as const;
export type GroupShow = (typeof GROUP_SHOWS)[number];
