import type { Method } from "@/lib/match/judge";
import { TUNING, type Tuning } from "@/lib/match/points";
import { VERDICT_RULES } from "@/lib/match/verdict-rules";
import type { Case } from "./compare-set";
import { figuresOf, outcomeOf, type ScoredQuery } from "./figures";

const FOLDS = 5;
const STEPS = [0.6, 0.8, 1.25, 1.6];
const PASSES = 2;

/** Knows nothing of the fitted constants: every likeness counts alike, an unreported bug has a third of the points, and the rest is half a likeness. */
const START: Tuning = {
  ...{ frames: 8, path: 8, words: 8, flags: 8, input: 8, text: 8 },
  ...{ unreported: 1 / 3, clue: 4, crowd: 4, margin: 4 },
};

/** What each figure is worth. A wrong `duplicate` costs twice what a right one gains. */
const MERITS = {
  ...{ first: 1, "top 5": 1, caught: 1, found: 1 },
  ...{ wrong: -2, known: -2, passed: -0.5, "absent: duplicate": -2, "absent: likely": -0.5 },
};

/** The queries about one bug stay in one fold, so that no bug is both fitted to and tested on. */
function foldOf({ query }: Case): number {
  return Math.min(...(query.right ?? []), query.ignore ?? Infinity) % FOLDS;
}

/** Over the queries of all sets together, so that a small set counts for little. */
function meritOf(scored: ScoredQuery[]): number {
  const figures: Record<string, number> = figuresOf(scored);
  return Object.entries(MERITS).reduce((sum, [figure, worth]) => sum + worth * (figures[figure] ?? 0), 0);
}

/** Scales one constant at a time, and keeps each change that helps. */
function fit(merit: (tuning: Tuning) => number): Tuning {
  let best = { tuning: START, merit: merit(START) };
  for (let pass = 0; pass < PASSES; pass++) {
    for (const name of Object.keys(TUNING) as (keyof Tuning)[]) {
      const { tuning: from } = best;
      for (const step of STEPS) {
        const tuning = { ...from, [name]: from[name] * step };
        const tried = { tuning, merit: merit(tuning) };
        if (tried.merit > best.merit) best = tried;
      }
    }
  }
  return best.tuning;
}

/** Gives each query the method whose constants were fitted without its fold. */
export function crossValidate(cases: Case[]): (one: Case) => Method {
  // The folds try many of the same constants.
  const tried = new Map<string, ScoredQuery[]>();
  function scoreAll(tuning: Tuning): ScoredQuery[] {
    const id = JSON.stringify(tuning);
    const scored = tried.get(id) ?? cases.map((one) => outcomeOf(one, { tuning, rules: VERDICT_RULES }));
    tried.set(id, scored);
    return scored;
  }
  const folds = cases.map(foldOf);
  const tunings = Array.from({ length: FOLDS }, (_, fold) =>
    fit((tuning) => meritOf(scoreAll(tuning).filter((_, at) => folds[at] !== fold))),
  );
  return (one) => ({ tuning: tunings[foldOf(one)] ?? START, rules: VERDICT_RULES });
}
