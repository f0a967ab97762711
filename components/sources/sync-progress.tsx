import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import type { SyncRun } from "@/lib/sources/definition";
import { describeProgress } from "@/lib/sources/describe-source";

/** How far a sync is, or how far it got. */
export function SyncProgress({ run, isRunning }: { run: SyncRun; isRunning: boolean }): ReactNode {
  const { progress, waiting } = run;
  const shown = isRunning ? progress : progress?.done ? { ...progress, secondsLeft: null } : null;
  const words = describeProgress({ ...run, progress: shown });
  return (
    <>
      {words && (
        <div className="space-y-1.5">
          <p className="tabular-nums">{words}</p>
          {shown?.total ? (
            <progress
              aria-label={shown.step}
              value={shown.done}
              max={shown.total}
              className="block h-1.5 w-full appearance-none overflow-hidden rounded-full bg-line [&::-moz-progress-bar]:bg-accent [&::-webkit-progress-bar]:bg-line [&::-webkit-progress-value]:bg-accent"
            />
          ) : null}
        </div>
      )}
      {isRunning && waiting && <Notice tone="warn">{waiting}</Notice>}
    </>
  );
}
