import type { Verdict } from "@/lib/contract/match";
import { judge, type Judged, type Method } from "@/lib/match/judge";
import { isWorthShowing } from "@/lib/match/reasons";
import type { Case } from "./compare-set";

const SHOWN = 10;
const TOP = 5;

const FIGURES = [
  ...["first", "top 5", "caught", "found", "wrong", "absent: duplicate", "absent: likely"],
  ...["known", "passed", "dated: known", "dated: passed"],
] as const satisfies string[];

type Figure = (typeof FIGURES)[number];
type Entry = Case["contenders"][number];

/** What one query counts towards, and whether it scored. `first` is the first match, where the labels can judge it. */
export type ScoredQuery = {
  figures: Partial<Record<Figure, boolean>>;
  first?: { verdict: Verdict; isRight: boolean };
};

export function rankCase(
  { itself, indexed, contenders }: Case,
  method: Method,
  among = contenders,
  most = SHOWN,
): Judged<Entry>[] {
  const shown: Judged<Entry>[] = [];
  for (const match of itself ? judge(among, itself, indexed, method) : []) {
    if (!isWorthShowing(match)) continue;
    // All that follow a related first match are related, so only the top five can still count.
    if (shown.push(match) === (shown[0]?.verdict === "related" ? Math.min(most, TOP) : most)) break;
  }
  return shown;
}

/** As a trunk build of that day sees them. */
function onDay(contenders: Entry[], day: string): Entry[] {
  return contenders.map(({ fix, ...entry }) => ({
    ...entry,
    fix: fix && { ...fix, buildHasFix: fix.date === null ? null : fix.date < day },
  }));
}

export function outcomeOf(one: Case, method: Method): ScoredQuery {
  const { query, contenders } = one;
  const { right, different } = query;
  const matches = rankCase(one, method);
  const verdictOf = ([first]: Judged<Entry>[]): Verdict => first?.verdict ?? "related";
  const verdict = verdictOf(matches);
  const among = (numbers: number[]): Verdict[] =>
    matches.filter(({ contender }) => numbers.includes(contender.number)).map((match) => match.verdict);
  const firstIsAmong = (numbers: number[]): boolean => numbers.includes(matches[0]?.contender.number ?? 0);

  if (different) {
    const first = firstIsAmong(different) ? { verdict, isRight: false } : undefined;
    return { figures: { wrong: among(different).includes("duplicate") }, first };
  }
  if (!right) {
    const dated = verdictOf(rankCase(one, method, onDay(contenders, query.date ?? ""), 1));
    return {
      figures: {
        known: verdict === "duplicate",
        passed: verdict !== "related",
        "dated: known": dated === "duplicate",
        "dated: passed": dated !== "related",
      },
      first: matches[0] && { verdict, isRight: false },
    };
  }
  // As if nobody had reported the bug: any claim that it is known is then most probably false.
  const rightGroups = contenders.filter(({ number }) => right.includes(number)).map(({ group }) => group);
  const absent = verdictOf(
    rankCase(
      one,
      method,
      contenders.filter(({ group }) => !rightGroups.includes(group)),
      1,
    ),
  );
  return {
    figures: {
      first: firstIsAmong(right),
      "top 5": matches.slice(0, TOP).some(({ contender }) => right.includes(contender.number)),
      caught: among(right).includes("duplicate"),
      found: among(right).some((given) => given !== "related"),
      "absent: duplicate": absent === "duplicate",
      "absent: likely": absent !== "related",
    },
    first: matches[0] && { verdict, isRight: firstIsAmong(right) },
  };
}

const percent = (scored: boolean[]): number =>
  Math.round((1000 * scored.filter(Boolean).length) / scored.length) / 10;

/** Each figure as a percentage of the queries that count towards it. */
export function figuresOf(queries: ScoredQuery[]): Partial<Record<Figure, number>> {
  return Object.fromEntries(
    FIGURES.flatMap((figure) => {
      const counted = queries.flatMap(({ figures }) => figures[figure] ?? []);
      return counted.length > 0 ? [[figure, percent(counted)]] : [];
    }),
  );
}

/** How often a first match with each verdict is the right report. */
export function precisionOf(queries: ScoredQuery[]): Record<string, string> {
  return Object.fromEntries(
    ["duplicate", "likely", "related"].map((verdict) => {
      const given = queries.flatMap(({ first }) => (first?.verdict === verdict ? first.isRight : []));
      return [verdict, `${percent(given) || 0}% of ${given.length}`];
    }),
  );
}
