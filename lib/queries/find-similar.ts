import { slugOf } from "@/lib/contract/keys";
import type { MatchJson } from "@/lib/contract/match";
import type { Reader } from "@/lib/db/client";
import type { Signed } from "@/lib/signature/sign-crash";
import { matchCrash } from "./matching/match-crash";

type Subject = { slug: string; groupSlug: string | null; crashes: Signed[] };

export async function findSimilar(db: Reader, report: Subject, limit: number): Promise<MatchJson[]> {
  const matches = report.crashes[0] ? await matchCrash(db, report.crashes[0], 60) : [];
  return matches.filter(({ group }) => slugOf(group) !== (report.groupSlug ?? report.slug)).slice(0, limit);
}
