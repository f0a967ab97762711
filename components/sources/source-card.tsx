import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { DateText } from "@/components/ui/date-text";
import { Facts } from "@/components/ui/facts";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { Panel } from "@/components/ui/panel";
import type { Tone } from "@/components/ui/tone";
import { filterPath } from "@/lib/contract/paths";
import { count } from "@/lib/model/count";
import type { SourceState } from "@/lib/sources/definition";
import { describeCounts, describeOptions, KIND_LABELS, STATE_LABELS } from "@/lib/sources/describe-source";
import type { SourceView } from "@/lib/store/list-sources";
import { SyncFailures } from "./sync-failures";
import { SyncProgress } from "./sync-progress";

const TONES: Record<SourceState, Tone> = {
  new: "neutral",
  queued: "accent",
  syncing: "accent",
  interrupted: "warn",
  failed: "bad",
  partial: "warn",
  stale: "warn",
  current: "good",
};

export function SourceCard({ source, actions }: { source: SourceView; actions: ReactNode }): ReactNode {
  const { kind, name, state, syncedAt, lastRun, totalAdded } = source;
  const added = count(totalAdded, kind === "git" ? "commit" : "report");
  const showsOwnTime = lastRun && (state === "failed" || !lastRun.endedAt);
  return (
    <Panel
      title={<span className="wrap-anywhere">{name}</span>}
      note={<Badge tone={TONES[state]}>{STATE_LABELS[state]}</Badge>}
      actions={actions}
    >
      <div className="space-y-3">
        {lastRun && state !== "current" && <SyncProgress run={lastRun} isRunning={state === "syncing"} />}
        {lastRun?.error && (
          <Notice tone="bad" title="The last sync stopped">
            <p className="whitespace-pre-line wrap-anywhere">{lastRun.error}</p>
          </Notice>
        )}
        <Facts
          facts={{
            Reads: [KIND_LABELS[kind], ...describeOptions(source)].join(", "),
            Synced: <DateText date={syncedAt} withTime fallback="Not to the end yet" />,
            [state === "syncing" ? "This sync" : "Last sync"]: lastRun && (
              <>
                {describeCounts(lastRun)}
                {showsOwnTime && (
                  <span className="text-muted">
                    , begun <DateText date={lastRun.startedAt} withTime />
                  </span>
                )}
              </>
            ),
            "Added in all":
              kind === "github" && totalAdded > 0 ? (
                <Link href={filterPath("project", name)} className="link">
                  {added}
                </Link>
              ) : (
                lastRun && added
              ),
          }}
        />
        {lastRun && <SyncFailures run={lastRun} />}
      </div>
    </Panel>
  );
}
