/** Each figure is counted from the search that it links to, so the two agree. */
export const OVERVIEW_SEARCHES = {
  crashes: "has:crash",
  open: "has:crash is:open",
  fixedElsewhere: "is:open has:fixed-duplicate",
} as const;
