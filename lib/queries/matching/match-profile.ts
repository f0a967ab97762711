import type { MatchJson } from "@/lib/contract/match";
import type { Reader } from "@/lib/db/client";
import { countedTerms, featuresOf, planProbes, type Profile, rank, shortlist } from "@/lib/match";
import { countTerms } from "./count-terms";
import { findCandidates, type Exclusions } from "./find-candidates";

/** How many profiles are scored roughly, and how many of those in full. More are only for a longer list. */
const CANDIDATES = { rough: 180, full: 30 };

const NOTHING: Exclusions = { group: null, slugs: [] };

/** The best reports for one crash, in three queries whose work does not grow with the index. */
export async function matchProfile(
  db: Reader,
  profile: Profile,
  limit: number,
  except = NOTHING,
): Promise<MatchJson[]> {
  const query = featuresOf(profile);
  const asked = countedTerms(query);
  const counts = await countTerms(db, asked);
  const rows = await findCandidates(
    db,
    planProbes(query, counts),
    Math.max(CANDIDATES.rough, 2 * limit),
    except,
  );
  const found = rows.map((row) => ({
    ...row,
    report: row.sortKey,
    evidence: featuresOf(JSON.parse(row.content) as Profile),
  }));
  const candidates = shortlist(query, found, counts, Math.max(CANDIDATES.full, 2 * limit));

  const others = new Set<number>();
  for (const { evidence } of candidates) {
    for (const terms of [evidence.path, evidence.words, evidence.flags, evidence.input]) {
      for (const term of terms.keys()) if (!asked.has(term)) others.add(term);
    }
  }
  for (const [term, count] of await countTerms(db, others)) counts.set(term, count);

  return rank(query, candidates, counts, limit).map(({ candidate, score, reasons, verdict }) => {
    const { key, group, title, state, status, groupSize, position } = candidate;
    const crash = position !== null && position >= 0 ? position : null;
    return {
      report: key,
      group,
      score,
      reasons,
      verdict,
      title,
      state,
      status,
      buildHasFix: false,
      groupSize,
      crash,
    };
  });
}
