import { diffChars } from "diff";
import { FILTER_NAMES, type FilterName } from "@/lib/contract/filter-names";

/** What GitHub's search, or habit, calls our filters. */
const OTHER_NAMES = new Map<string, FilterName>([
  ["state", "is"],
  ["status", "is"],
  ["user", "author"],
  ["reporter", "author"],
  ["repo", "project"],
  ["language", "lang"],
  ["arch", "target"],
  ["triple", "target"],
  ["function", "frame"],
  ["func", "frame"],
  ["path", "file"],
  ["date", "created"],
  ["since", "created"],
  ["after", "created"],
  ["before", "created"],
]);

/** One letter added, dropped, changed or moved, and in a short name the first is right. */
function isSlipFor(typed: string, name: string): boolean {
  if (Math.abs(typed.length - name.length) > 1 || (name.length < 5 && typed[0] !== name[0])) return false;
  return name.length > 2 && diffChars(typed, name, { maxEditLength: 2 }) !== undefined;
}

/** The filter that an unknown name was probably meant to be. */
export function suggestFilter(typed: string): FilterName | null {
  return OTHER_NAMES.get(typed) ?? FILTER_NAMES.find((name) => isSlipFor(typed, name)) ?? null;
}
