import type { Reader } from "@/lib/db/client";
import { oneForEachPair, type Suggestion } from "@/lib/decisions";
import { actionSchema } from "@/lib/model/decisions";
import { slugOf } from "@/lib/model/keys";
import type { Proposal } from "./find-proposals";
import { MEMBERSHIP_COLUMNS, type Membership } from "./scope";

type PlaceOf = (key: string) => Membership;

async function loadPlaces(db: Reader, keys: string[]): Promise<PlaceOf> {
  const rows = await db.report.findMany({
    where: { slug: { in: keys.map(slugOf) } },
    select: MEMBERSHIP_COLUMNS,
  });
  const places = new Map(rows.map((row) => [row.slug, row]));
  return (key) => places.get(slugOf(key)) ?? { key, slug: slugOf(key), groupSlug: null, firmSlug: null };
}

function areGrouped(a: Membership, b: Membership): boolean {
  return a.groupSlug !== null && a.groupSlug === b.groupSlug;
}

/** The two bugs that two reports stand for: their groups, or within one, its firmly joined parts. */
function bugsOf(a: Membership, b: Membership): string[] {
  const unit = areGrouped(a, b) ? "firmSlug" : "groupSlug";
  return [a[unit] ?? a.slug, b[unit] ?? b.slug].sort();
}

/** The pairs that a maintainer said are not one bug, for any member of these reports' groups. */
async function rejectedPairs(db: Reader, places: Membership[]): Promise<Set<string>> {
  const rows = await db.$queryRaw<{ action: unknown; slugs: string[] }[]>`
    SELECT action, slugs FROM "Decision"
    WHERE "undoneAt" IS NULL AND kind IN ('separate', 'reject-link') AND slugs && ARRAY(
      SELECT unnest(${places.map(({ slug }) => slug)}::text[])
      UNION SELECT slug FROM "Report" WHERE "groupSlug" = ANY(${places.flatMap(({ groupSlug }) => groupSlug ?? [])}::text[]))`;
  const rejections = rows.filter((row) => {
    const action = actionSchema.parse(row.action);
    return action.kind !== "reject-link" || action.link === "duplicate-of";
  });
  const placeOf = await loadPlaces(
    db,
    rejections.flatMap(({ slugs }) => slugs),
  );
  return new Set(
    rejections.flatMap(({ slugs: [own = "", ...others] }) =>
      others.map((other) => bugsOf(placeOf(own), placeOf(other)).join(" ")),
    ),
  );
}

/** One suggestion for each pair of bugs, the surest first, less those that are settled or were rejected. */
export async function weighProposals(db: Reader, proposals: Proposal[]): Promise<Suggestion[]> {
  const placeOf = await loadPlaces(
    db,
    proposals.flatMap(({ report, target }) => [report, target]),
  );
  const rejected = await rejectedPairs(
    db,
    proposals.map(({ report }) => placeOf(report)),
  );
  const suggestions = proposals.flatMap((proposal): Suggestion[] => {
    if (proposal.link === "fixed-by")
      return [{ ...proposal, id: `${proposal.report} ${proposal.target}`, isGrouped: false }];
    const [report, target] = [placeOf(proposal.report), placeOf(proposal.target)];
    const bugs = bugsOf(report, target);
    const id = bugs.join(" ");
    return bugs[0] === bugs[1] || rejected.has(id)
      ? []
      : [{ ...proposal, id, isGrouped: areGrouped(report, target) }];
  });
  return oneForEachPair(suggestions);
}
