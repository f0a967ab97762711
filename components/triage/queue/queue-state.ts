import type { Suggestion } from "@/lib/decisions";
import { oneForEachPair } from "@/lib/decisions/browser";
import type { Cursor, QueuePage } from "@/lib/queries/queue/get-queue-page";

export type Verdict = "accepted" | "rejected" | "skipped";
/** `ids` are those of the saved decisions. A skip has none. */
export type Step = { suggestion: Suggestion; verdict: Verdict; ids: number[] };

export type QueueState = {
  /** Everything found so far, the surest first. */
  found: Suggestion[];
  /** What was done and saved, in order. */
  steps: Step[];
  /** The one on screen. It stays there when surer ones arrive. */
  current: Suggestion | undefined;
  compared: number;
  next: Cursor | null;
};

export type QueueEvent =
  { type: "loaded"; page: QueuePage } | { type: "stepped"; step: Step } | { type: "undone"; step: Step };

const question = ({ report, link }: Suggestion): string => `${link} ${report}`;

/** Once a report has an original or a fix, its other suggestions of that kind are moot. */
export function waiting({ found, steps }: Pick<QueueState, "found" | "steps">): Suggestion[] {
  const done = new Set(steps.map(({ suggestion }) => suggestion.id));
  const answered = new Set(
    steps.filter(({ verdict }) => verdict === "accepted").map(({ suggestion }) => question(suggestion)),
  );
  return found.filter((suggestion) => !done.has(suggestion.id) && !answered.has(question(suggestion)));
}

export function startQueue(page: QueuePage): QueueState {
  return reduceQueue(
    { found: [], steps: [], current: undefined, compared: 0, next: null },
    { type: "loaded", page },
  );
}

export function reduceQueue(state: QueueState, event: QueueEvent): QueueState {
  switch (event.type) {
    case "loaded": {
      const { suggestions, compared, next } = event.page;
      const found = oneForEachPair([...state.found, ...suggestions]);
      const loaded = { ...state, found, compared: state.compared + compared, next };
      return { ...loaded, current: state.current ?? waiting(loaded)[0] };
    }
    case "stepped": {
      const steps = [...state.steps, event.step];
      return { ...state, steps, current: waiting({ ...state, steps })[0] };
    }
    case "undone": {
      const { suggestion } = event.step;
      return {
        ...state,
        steps: state.steps.filter((step) => step.suggestion !== suggestion),
        current: suggestion,
      };
    }
  }
}
