import type { LookupJson } from "@/lib/contract/match";
import { groupBy } from "@/lib/model/group-by";

/** The lookups of two parts of one long log, as one. A crash that both show is counted together. */
export function joinLookups(earlier: LookupJson | null, later: LookupJson): LookupJson {
  if (!earlier) return later;
  const repeats = groupBy([...earlier.crashes, ...later.crashes], ({ signature, pass, version, novelty }) =>
    JSON.stringify([signature, pass, version, novelty]),
  );
  const crashes = [...repeats.values()].flatMap((same) =>
    same.slice(0, 1).map((crash) => ({ ...crash, count: same.reduce((sum, { count }) => sum + count, 0) })),
  );
  return { ...later, crashes, crashesCut: earlier.crashesCut + later.crashesCut };
}
