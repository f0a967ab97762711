import { judge, type Judged, type Tuning } from "@/lib/match/judge";
import type { Case } from "./compare-set";

const SHOWN = 10;

/** What one query counts towards, and whether it scored. */
export type Outcome = Partial<Record<(typeof FIGURES)[number], boolean>>;

const FIGURES = [
  "first",
  "top 5",
  "caught",
  "wrong",
  "known",
  "misplaced",
  "absent: duplicate",
  "absent: known",
] as const;

export function outcomeOf({ query, itself, contenders }: Case, tuning: Tuning): Outcome {
  const rank = (among: Case["contenders"]): Judged<Case["contenders"][number]>[] =>
    itself ? judge(among, itself, tuning) : [];
  const matches = rank(contenders).slice(0, SHOWN);
  const duplicates = matches
    .filter(({ verdict }) => verdict === "duplicate")
    .map(({ contender }) => contender.number);
  const { right, different } = query;
  if (!right) return { wrong: duplicates.some((number) => different?.includes(number)) };
  const isRight = ({ contender }: (typeof matches)[number]): boolean => right.includes(contender.number);
  const rightGroups = contenders.filter(({ number }) => right.includes(number)).map(({ group }) => group);
  // As if nobody had reported the bug: any claim that it is known is then most probably false.
  const [without] = rank(contenders.filter(({ group }) => !rightGroups.includes(group)));
  const caught = duplicates.some((number) => right.includes(number));
  return {
    first: matches.slice(0, 1).some(isRight),
    "top 5": matches.slice(0, 5).some(isRight),
    caught,
    known: matches.some((match) => isRight(match) && match.verdict !== "related"),
    misplaced: duplicates.length > 0 && !caught,
    "absent: duplicate": without?.verdict === "duplicate",
    "absent: known": without !== undefined && without.verdict !== "related",
  };
}

/** Each figure as a percentage of the queries that count towards it. */
export function figuresOf(outcomes: Outcome[]): Record<(typeof FIGURES)[number], number> {
  const entries = FIGURES.map((figure) => {
    const counted = outcomes.flatMap((outcome) => outcome[figure] ?? []);
    return [figure, Math.round((1000 * counted.filter(Boolean).length) / (counted.length || 1)) / 10];
  });
  return Object.fromEntries(entries) as ReturnType<typeof figuresOf>;
}
