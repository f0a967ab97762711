import type { Database } from "@/lib/db/client";
import type { Group, Report } from "@/lib/db/generated/client";
import type { JoinReason } from "@/lib/groups";
import { compareKeys } from "@/lib/model/keys";
import { findReportRow } from "@/lib/store/find-report-row";
import { findGroupRow } from "./find-group-row";

const MEMBERS_SHOWN = 200;
const LOOKALIKES_SHOWN = 50;

export type GroupMember = Omit<Report, "groupReason"> & { groupReason: JoinReason | null };

export type GroupView = Group & {
  /** In key order. A very large group is cut, and `size` counts it whole. */
  members: GroupMember[];
  /** Reports outside the group that have its signature, which is broad or was overruled. */
  lookalikes: GroupMember[];
};

function inKeyOrder(rows: Report[]): GroupMember[] {
  return (rows as GroupMember[]).sort((a, b) => compareKeys(a.slug, b.slug));
}

/** Any member's key opens its group. */
export async function getGroup(db: Database, key: string): Promise<GroupView | null> {
  const report = await findReportRow(db, key);
  const group = report && (await findGroupRow(db, report.slug));
  if (!group) return null;
  const groupSlug = group.slug;
  const [members, face] = await Promise.all([
    db.report.findMany({ where: { groupSlug }, orderBy: { sortKey: "asc" }, take: MEMBERS_SHOWN }),
    db.report.findUnique({ where: { slug: group.faceSlug }, select: { signatureHash: true } }),
  ]);
  const lookalikes = face?.signatureHash
    ? await db.report.findMany({
        where: { signatureHash: face.signatureHash, groupSlug: { not: groupSlug } },
        orderBy: { sortKey: "desc" },
        take: LOOKALIKES_SHOWN,
      })
    : [];
  return { ...group, members: inKeyOrder(members), lookalikes: inKeyOrder(lookalikes) };
}
