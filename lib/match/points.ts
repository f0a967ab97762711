import { CHANNELS, type Comparison } from "./compare";

/**
 * The constants that were fitted to labelled lookups (bench/score-matching.ts). Points behave as log-odds:
 * a lead of 3 makes one report about 20 times as probable as another.
 */
export const TUNING = {
  frames: 4.5,
  path: 4.5,
  words: 13,
  flags: 9,
  input: 10,
  text: 12,
  /** What one fact is worth, for or against: a conflict, the same input, having been fixed. */
  clue: 2.5,
  /** The score that a report needs to be more probable than a bug that nobody has reported. */
  unreported: 0.335,
  /** How many more points it needs as the number of other bugs in its pass grows e-fold. */
  crowd: 2,
  /** The lead that makes a duplicate, over the other reports and over an unreported bug. */
  margin: 3,
};

export type Tuning = typeof TUNING;

export const isRuledOut = ({ conflicts }: Comparison): boolean =>
  conflicts.some(({ weight }) => weight === "decisive");

/** The points before conflicts take some away. */
export function gainedPoints(likeness: Comparison["likeness"], tuning = TUNING): number {
  return CHANNELS.reduce((sum, channel) => sum + tuning[channel] * likeness[channel], 0);
}

export function pointsOf(comparison: Comparison, tuning = TUNING): number {
  const gained = gainedPoints(comparison.likeness, tuning);
  return (gained - tuning.clue * comparison.conflicts.length) / (isRuledOut(comparison) ? 2 : 1);
}
