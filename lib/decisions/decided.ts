import type { Action } from "@/lib/model/decisions";

type Pair = [string, string];
type Separation = Extract<Action, { kind: "separate" }>;

function isOverruled({ report, others }: Separation, later: Action[]): boolean {
  const spans = (one: string, other: string): boolean => one === report && others.includes(other);
  return later.some(
    (next) => next.kind === "merge" && (spans(next.report, next.other) || spans(next.other, next.report)),
  );
}

/** What maintainers' actions, oldest first, ask of grouping. Merging across a split takes the split back. */
export function decidedEvidence(actions: Action[]): {
  merges: Pair[];
  separations: Pair[];
  markedBroad: string[];
} {
  return {
    merges: actions.flatMap((action): Pair[] =>
      action.kind === "merge" ? [[action.report, action.other]] : [],
    ),
    separations: actions.flatMap((action, index) =>
      action.kind === "separate" && !isOverruled(action, actions.slice(index + 1))
        ? action.others.map((other): Pair => [action.report, other])
        : [],
    ),
    markedBroad: actions.flatMap((action) => (action.kind === "mark-broad" ? [action.report] : [])),
  };
}
