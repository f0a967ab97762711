import type { Reader } from "@/lib/db/client";
import type { Group } from "@/lib/db/generated/client";

/** A report's group, in one statement: between two, a merge could remove the group that the report's row named. */
export async function findGroupRow(db: Reader, slug: string): Promise<Group | null> {
  const [group] = await db.$queryRaw<Group[]>`
    SELECT * FROM "Group" WHERE slug = (SELECT "groupSlug" FROM "Report" WHERE slug = ${slug})`;
  return group ?? null;
}
