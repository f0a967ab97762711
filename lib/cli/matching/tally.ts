import type { MatchedCrashJson, Novelty } from "@/lib/contract/match";

/** From the least sure that a crash was seen before to the most. */
const NOVELTIES: Novelty[] = ["new", "likely", "known"];

export type DistinctCrash = { crash: MatchedCrashJson; files: Set<string>; signatures: Set<string> };

const sureness = ({ novelty }: MatchedCrashJson): number => NOVELTIES.indexOf(novelty);

/** Counts the logs of each distinct crash. */
export class Tally {
  private readonly distinct = new Map<string, DistinctCrash>();

  add(file: string, crash: MatchedCrashJson): void {
    const row = this.distinct.get(crash.identity) ?? { crash, files: new Set(), signatures: new Set() };
    this.distinct.set(crash.identity, row);
    // The least sure log represents the row, and comes first, so that a row never hides a new crash.
    if (sureness(crash) < sureness(row.crash)) {
      row.crash = crash;
      row.files = new Set([file, ...row.files]);
    }
    row.files.add(file);
    row.signatures.add(crash.signature);
  }

  /** New crashes first, then the most frequent. */
  rows(): DistinctCrash[] {
    return [...this.distinct.values()].sort(
      (a, b) => sureness(a.crash) - sureness(b.crash) || b.files.size - a.files.size,
    );
  }
}
