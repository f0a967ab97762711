import { groupBy } from "@/lib/model/group-by";
import { compareKeys, sortKeyOf } from "@/lib/model/keys";
import { areDifferentFixes, type Join, Partition } from "./partition";
import type { GroupingFacts, JoinReason, Member, Pair, Placement } from "./types";

const MARKED_BROAD = "A maintainer marked it as broad.";
const DIFFERENT_FIXES = "Reports with this signature have had different fixes.";

function inKeyOrder<Slugs extends string[]>(lists: Slugs[]): Slugs[] {
  return lists.toSorted(([a = "", b = ""], [c = "", d = ""]) => compareKeys(a, c) || compareKeys(b, d));
}

function sortedMembers(members: Member[]): Member[] {
  const keyed = members.map((member) => ({ member, order: sortKeyOf(member.slug) }));
  return keyed.sort((a, b) => (a.order < b.order ? -1 : 1)).map(({ member }) => member);
}

function whyBroad(sharers: Member[], marked: Set<string>): string | null {
  if (sharers.some(({ slug }) => marked.has(slug))) return MARKED_BROAD;
  const fixed = [...new Map(sharers.map(({ fixes }) => [fixes.join(), new Set(fixes)])).values()];
  return fixed.some((one) => fixed.some((other) => areDifferentFixes(one, other))) ? DIFFERENT_FIXES : null;
}

/** The joins of a group form a tree. A report's reason is its first join on the way to the lowest key. */
function joinReasons(
  groupSlugs: Set<string>,
  joins: Join[],
  keys: Map<string, string>,
): Map<string, JoinReason> {
  const ends = joins.flatMap((join) => [join, { ...join, between: join.between.toReversed() as Pair }]);
  const joinsFrom = groupBy(ends, (join) => join.between[0]);
  const reasons = new Map<string, JoinReason>();
  const reached = new Set(groupSlugs);
  for (const slug of reached) {
    for (const { kind, fix, between } of joinsFrom.get(slug) ?? []) {
      if (reached.has(between[1])) continue;
      reached.add(between[1]);
      reasons.set(between[1], { kind, with: keys.get(slug) ?? slug, ...(fix && { fix }) });
    }
  }
  return reasons;
}

/** Which group each report is in, and why. The result does not depend on the order of the facts. */
export function placeReports(facts: GroupingFacts): Map<string, Placement> {
  const members = sortedMembers(facts.members);
  const slugsOf = (some: Member[]): string[] => some.map(({ slug }) => slug);
  const partition = new Partition(members, facts.separations);

  for (const slugs of inKeyOrder(facts.merges)) partition.joinAll(slugs, { kind: "merge" });
  for (const between of inKeyOrder(facts.duplicates)) partition.join({ kind: "duplicate", between });
  const solelyFixed = members.filter(({ fixes }) => fixes.length === 1);
  for (const [fix, sharers] of groupBy(solelyFixed, ({ fixes }) => fixes[0])) {
    partition.joinAll(slugsOf(sharers), { kind: "fix", fix });
  }
  const firmSlugs = partition.firstSlugs(slugsOf(members));

  const marked = new Set(facts.markedBroad);
  const broadReasons = new Map<string | null, string | null>();
  const specific = members.filter((member) => member.signatureHash && !member.broadByRule);
  for (const [hash, sharers] of groupBy(specific, (member) => member.signatureHash)) {
    broadReasons.set(hash, whyBroad(sharers, marked));
    if (!broadReasons.get(hash)) partition.joinAll(slugsOf(sharers), { kind: "signature" });
  }
  for (const slugs of inKeyOrder(facts.keptTogether)) partition.joinAll(slugs, { kind: "split" });

  const groupSlugs = partition.firstSlugs(slugsOf(members));
  const groups = groupBy(members, ({ slug }) => groupSlugs.get(slug));
  const keys = new Map(members.map(({ slug, key }) => [slug, key]));
  const reasons = joinReasons(new Set(groupSlugs.values()), partition.joins, keys);
  return new Map(
    members.map(({ slug, signatureHash, broadByRule }) => {
      const groupSlug = groupSlugs.get(slug) ?? slug;
      const isGrouped = signatureHash !== null || (groups.get(groupSlug)?.length ?? 0) > 1;
      const placement: Placement = {
        groupSlug: isGrouped ? groupSlug : null,
        firmSlug: firmSlugs.get(slug) ?? slug,
        groupReason: reasons.get(slug) ?? null,
        broadReason: broadByRule ?? broadReasons.get(signatureHash) ?? null,
      };
      return [slug, placement];
    }),
  );
}
