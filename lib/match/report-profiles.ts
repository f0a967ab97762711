import type { Crash } from "@/lib/crash";
import { groupBy } from "@/lib/model/group-by";
import { type Analysis, signCrash } from "@/lib/signature";
import { profileOf, titleProfileOf, type Profile } from "./profile";

/** `position` is the crash's index in its report, null where only the title speaks, and negative for a run's. */
export type PlacedProfile = { position: number | null; profile: Profile };

/** More copies would add nothing, push other reports out of a lookup, and make the crash's terms look common. */
const MOST_OF_A_SIGNATURE = 3;
const MOST_OF_RUNS = 4;

/** What a report can be found by. */
export function reportProfiles({ thread: { title }, crashes, reproducers }: Analysis): PlacedProfile[] {
  if (crashes.length === 0) {
    const profile = titleProfileOf(title, reproducers[0]?.command ?? null);
    return profile ? [{ position: null, profile }] : [];
  }
  return [...groupBy(crashes.entries(), ([, { signature, pass }]) => `${signature.hash} ${pass}`).values()]
    .flatMap((copies) => copies.slice(0, MOST_OF_A_SIGNATURE))
    .map(([position, crash]) => ({ position, profile: profileOf(crash, title) }));
}

/** One for each signature among the crashes that a report's reproducers gave, whatever their order. */
export function runProfiles(crashes: Crash[], title: string | null): PlacedProfile[] {
  const newestFirst = crashes.toSorted(
    (a, b) =>
      (b.build.version ?? "").localeCompare(a.build.version ?? "", "en", { numeric: true }) ||
      a.log.localeCompare(b.log, "en"),
  );
  return [...groupBy(newestFirst, (crash) => signCrash(crash).hash).values()]
    .flatMap((copies) => copies.slice(0, 1))
    .slice(0, MOST_OF_RUNS)
    .map((crash, index) => ({
      position: -1 - index,
      profile: { ...profileOf(crash, title), isFromRun: true },
    }));
}
