import type { Reader } from "@/lib/db/client";
import type { Probe } from "@/lib/match/plan-probes";

export type CandidateRow = {
  content: string;
  position: number | null;
  slug: string;
  key: string;
  title: string;
  state: "open" | "closed" | null;
  status: string;
  group: string;
  groupSize: number;
};

/** The profiles that are on the most telling posting lists, with their reports. */
export function findCandidates(db: Reader, probes: Probe[], count: number): Promise<CandidateRow[]> {
  return db.$queryRaw<CandidateRow[]>`
    SELECT p.content, p.position, r.slug, r.key, r.title, r.state, r.status,
      coalesce(g.key, r.key) AS group, coalesce(g.size, 1) AS "groupSize"
    FROM (
      SELECT "profileId"
      FROM json_to_recordset(${JSON.stringify(probes)}::json) AS probe(term int, length int, weight numeric),
        LATERAL (SELECT "profileId" FROM "Posting" WHERE term = probe.term ORDER BY "profileId" LIMIT length) posting
      GROUP BY "profileId" ORDER BY sum(weight) DESC, "profileId" LIMIT ${count}
    ) best
    JOIN "Profile" p ON p.id = best."profileId"
    JOIN "Report" r ON r.id = p."reportId"
    LEFT JOIN "Group" g ON g.slug = r."groupSlug"`;
}
