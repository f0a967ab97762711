import type { Transaction } from "@/lib/db/client";
import { type ActiveDecision, effectsOf } from "@/lib/decisions";
import type { GroupingFacts, Member, Pair, Placement } from "@/lib/groups";
import { activeDecisions } from "@/lib/store/active-decisions";

export type StoredMember = Member & Placement & { state: string | null; createdAt: Date | null };

export type Neighbourhood = Omit<GroupingFacts, "members"> & { members: StoredMember[]; slugs: string[] };

type Frontier = Record<"slugs" | "signatures" | "groups" | "fixes", string[]>;

function loadMembers(
  tx: Transaction,
  { slugs, signatures, groups, fixes }: Frontier,
  known: string[],
): Promise<StoredMember[]> {
  return tx.$queryRaw`
    SELECT slug, key, state, "createdAt", "signatureHash", "broadByRule", "broadReason", "groupSlug", "firmSlug",
      "groupReason", ARRAY(SELECT ref FROM "Fix" f WHERE f.slug = r.slug AND status = 'confirmed') AS fixes
    FROM "Report" r WHERE slug = ANY(ARRAY(
      SELECT unnest(${slugs}::text[])
      UNION SELECT slug FROM "Report" WHERE "signatureHash" = ANY(${signatures}::text[])
      UNION SELECT slug FROM "Report" WHERE "groupSlug" = ANY(${groups}::text[])
      UNION SELECT slug FROM "Fix" WHERE ref = ANY(${fixes}::text[]) AND status = 'confirmed'
      EXCEPT SELECT unnest(${known}::text[])))`;
}

async function loadDuplicates(tx: Transaction, slugs: string[]): Promise<Pair[]> {
  const links = await tx.$queryRaw<{ slug: string; targetSlug: string }[]>`
    SELECT slug, "targetSlug" FROM "Link" WHERE kind = 'duplicate-of' AND status = 'confirmed'
      AND (slug = ANY(${slugs}::text[]) OR "targetSlug" = ANY(${slugs}::text[]))`;
  return links.map((link) => [link.slug, link.targetSlug]);
}

/** A filter that passes each value once. */
function unseen(): (values: (string | null | undefined)[]) => string[] {
  const seen = new Set<string>();
  return (values) =>
    values.filter((value): value is string => !!value && !seen.has(value) && !!seen.add(value));
}

/**
 * The seeds, and every report that a chain of possible joins or present groups leads to. Nothing outside
 * it can bear on them, so grouping it alone gives what grouping everything would.
 */
export async function loadNeighbourhood(tx: Transaction, seeds: string[]): Promise<Neighbourhood> {
  const [toLoad, toFollow, signatures, groups, fixes] = [unseen(), unseen(), unseen(), unseen(), unseen()];
  const members: StoredMember[] = [];
  const slugs: string[] = [];
  const duplicates = new Map<string, Pair>();
  const decisions = new Map<number, ActiveDecision>();

  let frontier: Frontier = { slugs: toLoad(seeds), signatures: [], groups: groups(seeds), fixes: [] };
  while (Object.values(frontier).some((values) => values.length > 0)) {
    const found = await loadMembers(
      tx,
      frontier,
      members.map(({ slug }) => slug),
    );
    const reached = toFollow([...frontier.slugs, ...found.map(({ slug }) => slug)]);
    if (reached.length === 0) break;
    toLoad(reached);
    const pairs = await loadDuplicates(tx, reached);
    const decided = await activeDecisions(tx, reached);
    for (const member of found) members.push(member);
    for (const slug of reached) slugs.push(slug);
    for (const pair of pairs) duplicates.set(pair.join("\n"), pair);
    for (const decision of decided) decisions.set(decision.id, decision);

    const { merges, keptTogether } = effectsOf(decided).grouping;
    frontier = {
      slugs: toLoad([...pairs, ...merges, ...keptTogether].flat()),
      signatures: signatures(found.map((member) => (member.broadByRule ? null : member.signatureHash))),
      groups: groups(found.map((member) => member.groupSlug)),
      fixes: fixes(found.map((member) => (member.fixes.length === 1 ? member.fixes[0] : null))),
    };
  }
  return {
    members,
    slugs,
    duplicates: [...duplicates.values()],
    ...effectsOf([...decisions.values()]).grouping,
  };
}
