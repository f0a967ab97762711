/** Every filter, with the hint that the search box shows. This file goes to the browser: keep it free of imports. */
export const FILTER_HINTS = {
  frame: "A function or class anywhere in the stack",
  file: "A source file anywhere in the stack",
  pass: "A running pass, by its flag or name",
  tool: "clang, opt, llc, mlir-opt…",
  target: "An architecture or a triple",
  kind: "assertion, unreachable, fatal-error, signal…",
  version: "The version that crashed: 19, 19.1, 19.1.0",
  "crashes-on": "A version that a retest crashed: 19, 19.1",
  regression: "The first bad version",
  project: "owner/repo",
  label: "A label on the report",
  author: "Who opened the report",
  lang: "A reproducer's language",
  is: "open, closed, fixed, backported, duplicate…",
  has: "reproducer, backtrace, pipeline…",
  no: "label, reproducer, backtrace…",
  created: "2024, >=2024-03, 2024-01..2024-06",
  closed: "2024, >=2024-03, 2024-01..2024-06",
  title: "A word in the title",
  topframe: "The first meaningful function",
  topfile: "That function's source file",
  toppass: "The innermost pass",
} as const;

export type FilterName = keyof typeof FILTER_HINTS;

export const FILTER_NAMES = Object.keys(FILTER_HINTS) as FilterName[];

export const isFilterName = (name: string): name is FilterName => Object.hasOwn(FILTER_HINTS, name);

const PARTS = ["crash", "backtrace", "reproducer", "pipeline", "label", "date", "fixed-duplicate"] as const;

export const FIXED_VALUES = {
  is: [
    "open",
    "closed",
    "fixed",
    "backported",
    "duplicate",
    "regression",
    "reverted",
    "still-crashes",
    "gone-on-trunk",
    "needs-reproducer",
    "wont-fix",
    "reproduced",
    "gone",
  ],
  has: PARTS,
  no: PARTS,
} as const;

export type Flag = { [Name in "is" | "has"]: `${Name}:${(typeof FIXED_VALUES)[Name][number]}` }["is" | "has"];

/** The filter as it is typed. Quotes keep a comma from meaning "or", and a star from being a wildcard. */
export function filterText(name: string, value: string): string {
  return `${name}:${/[\s"“,*()]|^[:/]/.test(value) ? JSON.stringify(value) : value}`;
}
