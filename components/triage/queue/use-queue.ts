import { useEffect, useReducer, useRef, useState } from "react";
import { sendRequest } from "@/components/auth/send-request";
import type { Suggestion } from "@/lib/decisions";
import { BASES, changeFor } from "@/lib/decisions/browser";
import type { QueuePage } from "@/lib/queries/queue/get-queue-page";
import type { Scope } from "@/lib/queries/queue/scope";
import { reduceQueue, startQueue, waiting, type QueueState, type Step, type Verdict } from "./queue-state";

export type QueueProps = { firstPage: QueuePage; scope: Scope; seen: number };

type Queue = QueueState & {
  upcoming: Suggestion[];
  isLooking: boolean;
  problem: string | null;
  answer: (verdict: Verdict) => void;
  undo: () => void;
};

/** The queue looks this far unasked, so that "surest first" means something. Then only when it runs low. */
const COMPARED_UNASKED = 500;
const LOW_WATER = 10;

export function useQueue({ firstPage, scope, seen }: QueueProps): Queue {
  const [state, dispatch] = useReducer(reduceQueue, firstPage, startQueue);
  const [problem, setProblem] = useState<string | null>(null);
  const decisionIds = useRef(new Map<Step, number[]>());
  const writes = useRef(Promise.resolve());
  const upcoming = waiting(state).filter(({ id }) => id !== state.current?.id);
  const wantsMore = state.next && (state.compared < COMPARED_UNASKED || upcoming.length < LOW_WATER);
  const fields = Object.entries({ ...scope, ...state.next }).flatMap(([name, value]) =>
    value === undefined ? [] : [[name, String(value)]],
  );
  const moreUrl = wantsMore ? `/api/queue?${new URLSearchParams(fields)}` : null;

  useEffect(() => void sendRequest("POST", "/api/queue/visit"), []);

  useEffect(() => {
    if (!moreUrl) return;
    let isWanted = true;
    void sendRequest<QueuePage>("GET", moreUrl).then((outcome) => {
      if (!isWanted) return;
      if (outcome.ok) dispatch({ type: "loaded", page: outcome.reply });
      else setProblem(`The search for more suggestions stopped. ${outcome.message}`);
    });
    return () => {
      isWanted = false;
    };
  }, [moreUrl]);

  /** The screen moves on at once, and the server hears of each step in order. */
  function write(send: (sight: object) => Promise<void>): void {
    writes.current = writes.current.then(() => send({ seen, own: [...decisionIds.current.values()].flat() }));
  }

  function answer(verdict: Verdict): void {
    const suggestion = state.current;
    if (!suggestion) return;
    const step = { suggestion, verdict };
    setProblem(null);
    dispatch({ type: "stepped", step });
    if (verdict === "skipped") return;
    write(async (sight) => {
      const reason = `${verdict === "accepted" ? "Accepted" : "Rejected"} in the triage queue (${BASES[suggestion.basis].toLowerCase()}).`;
      const body = { ...changeFor(suggestion, verdict === "accepted"), ...sight, reason };
      const outcome = await sendRequest<{ ids: number[] }>("POST", "/api/decisions", body);
      if (outcome.ok) return void decisionIds.current.set(step, outcome.reply.ids);
      dispatch({ type: "refused", step });
      setProblem(`${suggestion.report} was not ${verdict}. ${outcome.message}`);
    });
  }

  function undo(): void {
    const step = state.steps.at(-1);
    if (!step) return;
    setProblem(null);
    dispatch({ type: "undone", step });
    write(async (sight) => {
      const ids = decisionIds.current.get(step);
      const outcome = ids && (await sendRequest("DELETE", "/api/decisions", { ids, ...sight }));
      if (outcome?.ok === false)
        setProblem(`The decision on ${step.suggestion.report} was not undone. ${outcome.message}`);
    });
  }

  return { ...state, upcoming, isLooking: moreUrl !== null, problem, answer, undo };
}
