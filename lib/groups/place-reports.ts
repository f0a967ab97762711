import { groupBy } from "@/lib/model/group-by";
import { compareKeys, sortKeyOf } from "@/lib/model/keys";
import { areDifferentFixes, type Join, Partition } from "./partition";
import type { GroupingFacts, JoinReason, Member, Pair, Placement } from "./types";

const MARKED_BROAD = "A maintainer marked it as broad.";
const DIFFERENT_FIXES = "Reports with this signature have had different fixes.";

function sortedPairs(pairs: Pair[]): Pair[] {
  return pairs.toSorted((a, b) => compareKeys(a[0], b[0]) || compareKeys(a[1], b[1]));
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

/** The joins of a group form a tree. Seen from its lowest key, each report has one that leads there. */
function joinReasons(
  leaders: Set<string>,
  joins: Join[],
  keys: Map<string, string>,
): Map<string, JoinReason> {
  const ends = joins.flatMap((join) => [join, { ...join, between: join.between.toReversed() as Pair }]);
  const joinsFrom = groupBy(ends, (join) => join.between[0]);
  const reasons = new Map<string, JoinReason>();
  const reached = new Set(leaders);
  for (const slug of reached) {
    for (const { kind, fix, between } of joinsFrom.get(slug) ?? []) {
      if (reached.has(between[1])) continue;
      reached.add(between[1]);
      reasons.set(between[1], { kind, with: keys.get(slug) ?? slug, ...(fix && { fix }) });
    }
  }
  return reasons;
}

/** Which group each report is in, and why. The result does not depend on the order of the evidence. */
export function placeReports(evidence: GroupingFacts): Map<string, Placement> {
  const members = sortedMembers(evidence.members);
  const slugsOf = (some: Member[]): string[] => some.map(({ slug }) => slug);
  const partition = new Partition(members, evidence.separations);

  for (const between of sortedPairs(evidence.merges)) partition.join({ kind: "merge", between });
  for (const between of sortedPairs(evidence.duplicates)) partition.join({ kind: "duplicate", between });
  const solelyFixed = members.filter(({ fixes }) => fixes.length === 1);
  for (const [fix, sharers] of groupBy(solelyFixed, ({ fixes }) => fixes[0])) {
    partition.joinAll(slugsOf(sharers), { kind: "fix", fix });
  }
  const firmLeaders = partition.leaders(slugsOf(members));

  const marked = new Set(evidence.markedBroad);
  const broadReasons = new Map<string | null, string | null>();
  const specific = members.filter((member) => member.signatureHash && !member.broadByRule);
  for (const [hash, sharers] of groupBy(specific, (member) => member.signatureHash)) {
    broadReasons.set(hash, whyBroad(sharers, marked));
    if (!broadReasons.get(hash)) partition.joinAll(slugsOf(sharers), { kind: "signature" });
  }

  const leaders = partition.leaders(slugsOf(members));
  const groups = groupBy(members, ({ slug }) => leaders.get(slug));
  const keys = new Map(members.map(({ slug, key }) => [slug, key]));
  const reasons = joinReasons(new Set(leaders.values()), partition.joins, keys);
  return new Map(
    members.map(({ slug, signatureHash, broadByRule }) => {
      const leader = leaders.get(slug) ?? slug;
      const isGrouped = signatureHash !== null || (groups.get(leader)?.length ?? 0) > 1;
      const placement: Placement = {
        groupSlug: isGrouped ? leader : null,
        firmSlug: firmLeaders.get(slug) ?? slug,
        groupReason: reasons.get(slug) ?? null,
        broadReason: broadByRule ?? broadReasons.get(signatureHash) ?? null,
      };
      return [slug, placement];
    }),
  );
}
