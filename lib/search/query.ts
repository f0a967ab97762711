import type { Condition } from "./condition";
import type { DateRange } from "./date-range";

/** Words that stand side by side. With `isStart`, the last may be the start of a longer word. */
export type Phrase = { words: string[]; isStart: boolean };

export type Query = {
  /** What the index answers. All must hold. */
  conditions: Condition[];
  ranges: (DateRange & { field: "created" | "closed"; negated: boolean })[];
  /** What only the report's text can tell: the order of words, and numbers that the index leaves out. */
  checks: (Phrase & { negated: boolean })[];
  /** The text that was asked for, to rank by and to mark in the results. */
  phrases: Phrase[];
  /** How the query was understood, where that may surprise. */
  notes: string[];
};

export const emptyQuery = (): Query => ({ conditions: [], ranges: [], checks: [], phrases: [], notes: [] });
