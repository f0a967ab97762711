import { isDeepStrictEqual } from "node:util";
import type { Prisma, Transaction } from "@/lib/db/client";
import { placeReports } from "@/lib/groups";
import { groupBy } from "@/lib/model/group-by";
import { loadNeighbourhood, type StoredMember } from "./load-neighbourhood";

/** `members` are in key order. */
function toGroupRow(members: StoredMember[]): Prisma.GroupCreateManyInput {
  const lowest = members[0] as StoredMember;
  const latest = members.reduce(
    (time, { createdAt }) => Math.max(time, createdAt?.getTime() ?? -Infinity),
    -Infinity,
  );
  return {
    slug: lowest.slug,
    key: lowest.key,
    size: members.length,
    openCount: members.filter((member) => member.state === "open").length,
    faceSlug: (members.find((member) => member.signatureHash) ?? lowest).slug,
    isFixed: members.some((member) => member.fixes.length > 0),
    lastSeen: latest === -Infinity ? null : new Date(latest),
  };
}

/** Returns the groups that became fixed, or ceased to be. */
async function writeGroups(
  tx: Transaction,
  rows: Prisma.GroupCreateManyInput[],
  replaced: string[],
): Promise<string[]> {
  const kept = new Set(rows.map((row) => row.slug));
  await tx.$executeRaw`DELETE FROM "Group" WHERE slug = ANY(${replaced.filter((slug) => !kept.has(slug))}::text[])`;
  const written = await tx.$queryRaw<{ slug: string; hasFlipped: boolean }[]>`
    INSERT INTO "Group" AS g SELECT * FROM json_populate_recordset(NULL::"Group", ${JSON.stringify(rows)}::json)
    ON CONFLICT (slug) DO UPDATE SET (key, size, "openCount", "faceSlug", "isFixed", "lastSeen") =
      (excluded.key, excluded.size, excluded."openCount", excluded."faceSlug", excluded."isFixed", excluded."lastSeen")
    WHERE g IS DISTINCT FROM excluded
    RETURNING slug, "isFixed" IS DISTINCT FROM (SELECT "isFixed" FROM "Group" former WHERE former.slug = g.slug) AS "hasFlipped"`;
  return written.filter((group) => group.hasFlipped).map((group) => group.slug);
}

async function writePlacements(tx: Transaction, members: StoredMember[]): Promise<void> {
  await tx.$executeRaw`
    UPDATE "Report" r SET ("groupSlug", "firmSlug", "groupReason", "broadReason") =
      (p."groupSlug", p."firmSlug", p."groupReason", p."broadReason")
    FROM json_populate_recordset(NULL::"Report", ${JSON.stringify(members)}::json) p
    WHERE r.slug = p.slug AND r.slug = ANY(${members.map(({ slug }) => slug)}::text[])`;
}

/** `changed` moved, or their group's being fixed did. `weighed` counts all the reports that it took to tell. */
type Regrouped = { changed: string[]; weighed: number };

/** Recomputes every group that the seeds bear on. */
export async function regroup(tx: Transaction, seeds: string[]): Promise<Regrouped> {
  const neighbourhood = await loadNeighbourhood(tx, seeds);
  const stored = new Map(neighbourhood.members.map((member) => [member.slug, member]));
  const placed = [...placeReports(neighbourhood)].map(([slug, placement]) => ({
    ...(stored.get(slug) as StoredMember),
    ...placement,
  }));
  const moved = placed.filter((member) => !isDeepStrictEqual(member, { ...stored.get(member.slug) }));
  await writePlacements(tx, moved);

  const groups = groupBy(
    placed.filter((member) => member.groupSlug),
    (member) => member.groupSlug,
  );
  const formerGroups = neighbourhood.members.flatMap((member) => member.groupSlug ?? []);
  const flipped = await writeGroups(tx, [...groups.values()].map(toGroupRow), [
    ...new Set([...seeds, ...formerGroups]),
  ]);
  const changed = [...moved, ...flipped.flatMap((slug) => groups.get(slug) ?? [])];
  return { changed: changed.map((member) => member.slug), weighed: placed.length };
}
