"use client";

import { useEffect, type ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { EmptyState } from "@/components/ui/empty-state";
import { Notice } from "@/components/ui/notice";
import { Panel } from "@/components/ui/panel";
import { Skeleton } from "@/components/ui/skeleton";
import { BASES } from "@/lib/decisions/browser";
import { count } from "@/lib/model/count";
import { LINK_WORDS } from "@/lib/triage/describe-action";
import { KeyButton } from "./key-button";
import { LastStep } from "./last-step";
import { SuggestionView } from "./suggestion-view";
import { useQueue, type QueueProps } from "./use-queue";
import { useSides } from "./use-sides";

const FETCHED_AHEAD = 3;

type Props = QueueProps & { githubOrigin: string; whenEmpty: ReactNode };

export function TriageQueue({ githubOrigin, whenEmpty, ...props }: Props): ReactNode {
  const { current, upcoming, steps, compared, isLooking, problem, answer, undo } = useQueue(props);
  const sides = useSides(current, upcoming.slice(0, FETCHED_AHEAD));
  const lastStep = steps.at(-1);
  const progress = `${count(upcoming.length + (current ? 1 : 0), "suggestion")} waiting · ${count(compared, "report")} compared${isLooking ? " so far" : ""}`;

  useEffect(() => {
    window.scrollTo({ top: 0 });
  }, [current?.id]);

  return (
    <div className="space-y-2">
      <div className="flex min-h-7 flex-wrap items-center justify-between gap-x-4 gap-y-1">
        <div role="status" className="flex min-w-0 flex-wrap items-center gap-2">
          {lastStep && <LastStep step={lastStep} githubOrigin={githubOrigin} onUndo={undo} />}
        </div>
        <p className="text-xs text-muted">{progress}</p>
      </div>
      {problem && <Notice tone="bad">{problem}</Notice>}
      {!current && isLooking && <Skeleton label="Comparing reports…" />}
      {!current && !isLooking && (
        <Panel>
          <EmptyState title="Nothing is waiting">{whenEmpty}</EmptyState>
        </Panel>
      )}
      {current && (
        <section aria-label="Suggestion" className="rounded-lg border bg-surface">
          <div className="sticky top-0 z-10 flex flex-wrap items-center gap-2 rounded-t-lg border-b bg-surface px-4 py-2">
            <h2 aria-live="polite" className="min-w-0 font-semibold wrap-anywhere">
              Is {current.report} {LINK_WORDS[current.link]} {current.target}?
            </h2>
            <Badge tone={current.basis === "likely" ? "neutral" : "accent"}>{BASES[current.basis]}</Badge>
            <div className="ml-auto flex gap-2">
              {/* Nothing is decided unseen. */}
              <KeyButton
                letter="a"
                variant="primary"
                disabled={!sides?.ok}
                onClick={() => answer("accepted")}
              >
                Accept
              </KeyButton>
              <KeyButton letter="r" disabled={!sides?.ok} onClick={() => answer("rejected")}>
                Reject
              </KeyButton>
              <KeyButton letter="s" onClick={() => answer("skipped")}>
                Skip
              </KeyButton>
            </div>
          </div>
          {sides?.ok ? (
            <SuggestionView key={current.id} suggestion={current} sides={sides.reply} />
          ) : (
            <p className="p-4 text-muted">{sides?.message ?? "Loading the two sides…"}</p>
          )}
        </section>
      )}
    </div>
  );
}
