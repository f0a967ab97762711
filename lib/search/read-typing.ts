import {
  FILTER_HINTS,
  FILTER_NAMES,
  FIXED_VALUES,
  filterText,
  isFilterName,
  type FilterName,
} from "@/lib/contract/filter-names";
import { SEARCH_LIMITS } from "@/lib/contract/search-limits";

/** The word before the caret: a filter's name, or the value of the filter `name`. */
export type Typing = { start: number; name: FilterName | null; typed: string };

export type Completion = { text: string; label: string; hint?: string };

// The end of: `tool:op`, `-label:"good f`, `fra`
const LAST_WORD = /(?<=(?:^|\s)\(*-?)(?:([a-z][a-z-]*):(?:"([^"]*)|([^\s"]*))|([a-z][a-z-]*)?)$/i;

export function readTyping(beforeCaret: string): Typing | null {
  const match = LAST_WORD.exec(beforeCaret);
  if (!match) return null;
  const { 1: written, 2: quoted, 3: bare, 4: word = "", index: start } = match;
  const name = written?.toLowerCase();
  if (name) return isFilterName(name) ? { start, name, typed: quoted ?? bare ?? "" } : null;
  return word || beforeCaret === "" ? { start, name: null, typed: word } : null;
}

export const valueCompletions = (name: FilterName, values: readonly string[]): Completion[] =>
  values.map((value) => ({ text: `${filterText(name, value)} `, label: value }));

/** Null when the values are in the database. */
export function knownCompletions({ name, typed }: Typing): Completion[] | null {
  const startsRight = (choice: string): boolean => choice.startsWith(typed.toLowerCase());
  if (name === null) {
    return FILTER_NAMES.filter(startsRight).map((one) => ({
      text: `${one}:`,
      label: `${one}:`,
      hint: FILTER_HINTS[one],
    }));
  }
  if (name === "is" || name === "has" || name === "no")
    return valueCompletions(name, FIXED_VALUES[name].filter(startsRight));
  if (name === "created" || name === "closed") {
    const daysAgo = (days: number): string =>
      new Date(Date.now() - days * 86_400_000).toISOString().slice(0, 10);
    return [7, 30, 365]
      .map((days) => ({
        text: `${name}:>=${daysAgo(days)} `,
        label: `>=${daysAgo(days)}`,
        hint: `The last ${days} days`,
      }))
      .filter(({ label }) => startsRight(label));
  }
  return name === "title" ? [] : null;
}

// "#12 0x000055d1c8a2f3b1", for a backtrace that lost its line breaks on the way
const FRAME = /#\d{1,4} {1,4}0x[\da-f]{6}/gi;

/** Whether text put into the search box is a log to match, and so must not travel in a URL. */
export function isLog(text: string): boolean {
  return (
    text.length > SEARCH_LIMITS.queryLength ||
    /[\r\n]/.test(text.trim()) ||
    (text.match(FRAME)?.length ?? 0) > 1
  );
}
