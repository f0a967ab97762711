import { TUNING, type Tuning } from "@/lib/match/judge";
import type { Case } from "./compare-set";
import { figuresOf, outcomeOf, type Outcome } from "./figures";

const FOLDS = 5;
const STEPS = [0.6, 0.8, 1.25, 1.6];
const PASSES = 2;

/** Knows nothing of the fitted constants: every channel counts alike. */
const START: Tuning = {
  frames: 8,
  path: 8,
  words: 8,
  flags: 8,
  input: 8,
  conflict: 4,
  unreported: 8,
  margin: 4,
};

/** The queries about one bug stay in one fold, so that no bug is both fitted to and tested on. */
function foldOf({ query }: Case): number {
  return Math.min(...(query.right ?? [query.ignore ?? 0])) % FOLDS;
}

/** A wrong `duplicate` costs twice what a right one gains. */
function merit(sets: Case[][], tuning: Tuning): number {
  return sets.reduce((sum, cases) => {
    const figures = figuresOf(cases.map((one) => outcomeOf(one, tuning)));
    return (
      sum +
      figures.first +
      figures["top 5"] +
      figures.caught -
      2 * figures.wrong -
      figures["absent: duplicate"]
    );
  }, 0);
}

/** Scales one constant at a time, and keeps each change that helps. */
function fit(sets: Case[][]): Tuning {
  let best = { tuning: START, merit: merit(sets, START) };
  for (let pass = 0; pass < PASSES; pass++) {
    for (const name of Object.keys(TUNING) as (keyof Tuning)[]) {
      const { tuning: from } = best;
      for (const step of STEPS) {
        const tuning = { ...from, [name]: from[name] * step };
        const tried = { tuning, merit: merit(sets, tuning) };
        if (tried.merit > best.merit) best = tried;
      }
    }
  }
  return best.tuning;
}

/** Each set's outcomes, with every query judged by constants that were fitted without its fold. */
export function crossValidate(sets: Case[][]): Outcome[][] {
  const tunings = Array.from({ length: FOLDS }, (_, fold) =>
    fit(sets.map((cases) => cases.filter((one) => foldOf(one) !== fold))),
  );
  return sets.map((cases) => cases.map((one) => outcomeOf(one, tunings[foldOf(one)] ?? START)));
}
