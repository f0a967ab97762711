import path from "node:path";
import type { SourceDefinition, SourceKind, SourceState, SyncRun } from "./definition";
import { describeDuration } from "./remote/duration";

export const KIND_LABELS: Record<SourceKind, string> = {
  github: "GitHub issues",
  pipermail: "Pipermail archive",
  hyperkitty: "HyperKitty archive",
  "public-inbox": "public-inbox archive",
  git: "Git history",
};

export const STATE_LABELS: Record<SourceState, string> = {
  new: "Not synced yet",
  queued: "Queued",
  syncing: "Syncing",
  interrupted: "Interrupted",
  failed: "Failed",
  partial: "Some items failed",
  stale: "Out of date",
  current: "Up to date",
};

const count = (value: number): string => value.toLocaleString("en-US");

/** A source's name on public pages, which must not show a clone's path on the server. */
export function nameOf({ location }: Pick<SourceDefinition, "location">): string {
  return path.isAbsolute(location) ? path.basename(location) : location;
}

/** The settings that narrow or widen a source, in words. */
export function describeOptions({ options }: SourceDefinition): string[] {
  return [
    options.labels && `labelled ${options.labels.join(" or ")}`,
    options.since && `since ${options.since.slice(0, 10)}`,
    options.allowPrivate && "private repositories allowed",
    options.fetchReproducers && "linked reproducers fetched",
    options.repo && `commits of ${options.repo}`,
    options.branchPattern && `release branches ${options.branchPattern}`,
    options.tagPattern && `release tags ${options.tagPattern}`,
  ].filter((phrase) => typeof phrase === "string");
}

export function describeCounts({ added, updated, unchanged, failed }: SyncRun): string {
  return `${count(added)} added, ${count(updated)} updated, ${count(unchanged)} unchanged, ${count(failed)} failed`;
}

/** "Issues: 1,200 of 98,000, about 2 hours left" */
export function describeProgress({ progress }: SyncRun): string | null {
  if (!progress) return null;
  const { step, done, total, secondsLeft } = progress;
  if (done === 0 && total === null) return step;
  const left = secondsLeft ? `, about ${describeDuration(secondsLeft)} left` : "";
  return `${step}: ${count(done)}${total === null ? "" : ` of ${count(total)}`}${left}`;
}

export function describeSchedule(minutes: number): string {
  return minutes === 0
    ? "The schedule is off, so sources are synced only on request."
    : `Each source is synced every ${minutes === 1 ? "minute" : `${count(minutes)} minutes`}.`;
}
