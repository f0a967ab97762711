import type { MatchJson } from "@/lib/contract/match";
import type { Crash, Reproducer } from "@/lib/crash";
import type { Thread } from "@/lib/model/thread";
import type { Reader } from "@/lib/db/client";
import { profileOf } from "@/lib/match";
import type { Action } from "@/lib/model/decisions";
import { activeDecisions } from "@/lib/store/active-decisions";
import { resolveSlugs } from "@/lib/store/resolve-slugs";
import { matchProfile } from "./matching/match-profile";

type Subject = {
  slug: string;
  groupSlug: string | null;
  crashes: Crash[];
  thread?: Thread;
  reproducers?: Reproducer[];
};

const MOST_CRASHES = 3;
/** Nobody asked for this list, so it is stricter than a lookup. */
const LEAST_RELATED = 0.3;
const VERDICTS = ["duplicate", "likely", "related"];

/** The reports that an action says are not the same bug as this one. */
function setApart(action: Action, slug: string): string[] {
  if (action.kind === "separate") return action.report === slug ? action.others : [action.report];
  if (action.kind !== "reject-link" || !["duplicate-of", "related"].includes(action.link)) return [];
  return [action.report, action.target];
}

/** The reports outside a report's group that are like any of its first crashes. */
export async function findSimilar(
  db: Reader,
  { slug, groupSlug, crashes }: Subject,
  limit: number,
): Promise<MatchJson[]> {
  if (crashes.length === 0) return [];
  const apart = (await activeDecisions(db, [slug])).flatMap(({ action }) => setApart(action, slug));
  const except = { group: groupSlug, slugs: [slug, ...(await resolveSlugs(db, apart)).values()] };
  const matches: MatchJson[] = [];
  for (const [index, crash] of crashes.slice(0, MOST_CRASHES).entries()) {
    const found = await matchProfile(db, profileOf(crash, null), limit, except);
    const which = index > 0 ? `For crash ${index + 1} of this report. ` : "";
    for (const match of found)
      matches.push({
        ...match,
        reasons: match.reasons.map((reason, at) => (at === 0 ? which + reason : reason)),
      });
  }
  return matches
    .filter(({ verdict, score }) => verdict !== "related" || score >= LEAST_RELATED)
    .sort((a, b) => VERDICTS.indexOf(a.verdict) - VERDICTS.indexOf(b.verdict) || b.score - a.score)
    .filter(({ report }, index, all) => all.findIndex((match) => match.report === report) === index)
    .slice(0, limit);
}
