import type { LookupJson } from "./match";

/** What `--ask` and the "Ask GitHub" button add to a lookup. */
export type AskedJson = {
  repo: string;
  /** All that was sent, each with the number of issues that have those words, or null if it failed. */
  searches: { words: string; found: number | null }[];
  /** Why the answer rests on less than GitHub has. */
  problem: string | null;
};

export type AskedLookup<Detail = unknown> = LookupJson<Detail> & { asked: AskedJson };
