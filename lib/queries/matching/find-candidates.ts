import type { Reader } from "@/lib/db/client";
import type { Probe } from "@/lib/match/index-terms";

export type CandidateRow = {
  content: string;
  position: number | null;
  slug: string;
  key: string;
  sortKey: string;
  title: string;
  state: "open" | "closed" | null;
  status: string;
  group: string;
  groupSize: number;
  contest: string | null;
};

export type Exclusions = { group: string | null; slugs: string[] };

/** How many of the best profiles are looked at for each that is scored. */
const POOL = 2;

/**
 * The profiles that are on the most telling posting lists, with their reports. A quarter of the places go to
 * groups that would not be seen otherwise, so that one large group cannot hide its rivals.
 */
export function findCandidates(
  db: Reader,
  probes: Probe[],
  count: number,
  except: Exclusions,
): Promise<CandidateRow[]> {
  return db.$queryRaw<CandidateRow[]>`
    WITH pool AS (
      SELECT "profileId", sum(weight) AS weight
      FROM json_to_recordset(${JSON.stringify(probes)}::json) AS probe(term int, length int, weight int),
        LATERAL (SELECT "profileId" FROM "Posting" WHERE term = probe.term ORDER BY "profileId" LIMIT length) posting
      GROUP BY "profileId" ORDER BY weight DESC, "profileId"
      LIMIT ${count * POOL}::int + coalesce((SELECT size FROM "Group" WHERE slug = ${except.group}), 0)
    ), placed AS (
      SELECT found.*, row_number() OVER (ORDER BY weight DESC, "profileId") AS place,
        row_number() OVER (PARTITION BY "groupSlug" ORDER BY weight DESC, "profileId") AS "placeInGroup"
      FROM pool, LATERAL (
        SELECT p.content, p.position, r.slug, r.key, r."sortKey", r.title, r.state, r.status,
          coalesce(r."groupSlug", r.slug) AS "groupSlug",
          CASE WHEN p.position = 0 AND r."broadByRule" IS NULL THEN r."broadReason" END AS contest
        FROM "Profile" p JOIN "Report" r ON r.id = p."reportId" WHERE p.id = pool."profileId" LIMIT 1
      ) found
      WHERE "groupSlug" IS DISTINCT FROM ${except.group} AND slug <> ALL(${except.slugs}::text[])
    )
    SELECT content, position, best.slug, best.key, "sortKey", title, state, status, contest,
      coalesce(g.key, best.key) AS group, coalesce(g.size, 1) AS "groupSize"
    FROM (
      SELECT * FROM placed ORDER BY place > ${Math.ceil(count * 0.75)} AND "placeInGroup" > 1, place LIMIT ${count}
    ) best
    LEFT JOIN LATERAL (SELECT key, size FROM "Group" WHERE slug = best."groupSlug" LIMIT 1) g ON true`;
}
