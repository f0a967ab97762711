import type { MatchedCrashJson } from "@/lib/contract/match";

/** From the least sure that a crash was seen before to the most. */
const NOVELTIES = ["new", "likely", "known"] as const;
export type Novelty = (typeof NOVELTIES)[number];

export type DistinctCrash = { crash: MatchedCrashJson; files: Set<string> };

export function noveltyOf({ matches }: MatchedCrashJson): Novelty {
  return ({ duplicate: "known", likely: "likely", related: "new" } as const)[
    matches[0]?.verdict ?? "related"
  ];
}

const sureness = (crash: MatchedCrashJson): number => NOVELTIES.indexOf(noveltyOf(crash));

/** Counts the logs of each distinct crash. */
export class Tally {
  private readonly distinct = new Map<string, DistinctCrash>();

  add(file: string, crash: MatchedCrashJson): void {
    // Under a broad signature, such as a verifier's, only the pass tells bugs apart.
    const key = JSON.stringify([crash.signature, crash.broadReason ? crash.pass : null]);
    const seen = this.distinct.get(key);
    if (!seen) this.distinct.set(key, { crash, files: new Set([file]) });
    // The least sure log stands for the row, and comes first, so that a row never hides a new crash.
    else if (sureness(crash) < sureness(seen.crash))
      this.distinct.set(key, { crash, files: new Set([file, ...seen.files]) });
    else seen.files.add(file);
  }

  /** New crashes first, then the most frequent. */
  rows(): DistinctCrash[] {
    return [...this.distinct.values()].sort(
      (a, b) => sureness(a.crash) - sureness(b.crash) || b.files.size - a.files.size,
    );
  }
}
