import { type ReportStatus, statusRank } from "@/lib/claims";
import type { FixJson } from "@/lib/contract/links";
import { type TracedFix, sameRef } from "@/lib/history";
import { groupBy } from "@/lib/model/group-by";
import type { StatusFacts } from "@/lib/search";
import type { TestedSpan } from "./tested-span";

/** Names a Fix row of a report. `tellsOfBackport` if its thread or a maintainer does, which git cannot show to others. */
type OwnFix = {
  ref: string;
  status: FixJson["status"];
  isBackported: boolean;
  tellsOfBackport?: true;
  /** Of a confirmed fix: whether a maintainer tagged it, or else when it was last called the fix. */
  isTagged?: true;
  confirmedAt?: string;
};

/** What a report's own thread, commits, runs and decisions tell. It is stored, so what is empty is left out. */
export type OwnStatus = {
  status: ReportStatus;
  /** A maintainer set `status`, so nothing from the group changes it. */
  isDecided?: true;
  fixes?: OwnFix[];
  /** For a fixed report: its status if its group overrules its fixes. */
  ifNotFixed?: ReportStatus;
  /** When it was last reopened or said to crash still, unless its closing answered that. */
  doubtedAt?: string;
  /** The refs that a maintainer said are not its fix. */
  rejected?: string[];
  /** The report that it is a firm duplicate of. */
  original?: { slug: string; key: string };
  workaround?: { text: string; decisionId: number };
  /** The changes that are confirmed to have introduced the crash. */
  causes?: TracedFix[];
  tested?: TestedSpan & { crashesOn: string[] };
};

/** `isPeersFix` marks one that is suggested here, and confirmed for the report with the same signature that has it. */
export type SharedFix = OwnFix & { slug: string; isPeersFix?: true };

/** What the other members of its group add. A fix's `status` is as it holds here, and `slug` is whose it is. */
export type Inherited = {
  fixes?: SharedFix[];
  /** The refs of its own confirmed fixes that another member reverts or doubts. They are only suggested. */
  overruled?: string[];
  /** The other members that tell of a backport of a fix that this one has. */
  backports?: SharedFix[];
  /** For a duplicate of a duplicate, or of no named report: the report of that bug that tells most. */
  original?: string;
  workaround?: string;
  /** Another member is fixed, and this one has no fix of its own. */
  hasFixedPeer?: true;
};

/** Members with one `firmSlug` are one bug by a merge, a duplicate mark or a fix, and not by signature alone. */
export type GroupMember = { slug: string; firmSlug: string | null; own: OwnStatus };

export type Settled = { status: ReportStatus; inherited: Inherited | null };

const MOST_INHERITED = 10;
const FIX_ORDER: FixJson["status"][] = ["confirmed", "reverted", "suggested"];

export const byFixStatus = (a: Pick<OwnFix, "status">, b: Pick<OwnFix, "status">): number =>
  FIX_ORDER.indexOf(a.status) - FIX_ORDER.indexOf(b.status);

const isConfirmed = ({ status }: OwnFix): boolean => status === "confirmed";

/** Whether a report says that another's confirmed fix was reverted, or did not end the crash. */
function disputes(own: OwnStatus, { ref, confirmedAt }: OwnFix): boolean {
  const held = own.fixes?.find((fix) => sameRef(fix.ref, ref));
  if (held?.status === "reverted") return true;
  if (held && isConfirmed(held) && !own.isDecided) return false;
  if (own.doubtedAt && confirmedAt && !own.isDecided) return own.doubtedAt > confirmedAt;
  return held !== undefined && own.status === "still-crashes";
}

/** By slug, the confirmed fixes that another member of the same bug disputes, and that no maintainer tagged. */
function findOverruled(members: GroupMember[]): Map<string, string[]> {
  const overruled = new Map<string, string[]>();
  for (const firm of groupBy(members, ({ firmSlug }) => firmSlug).values()) {
    const tagged = firm.flatMap(({ own }) => own.fixes?.filter(({ isTagged }) => isTagged) ?? []);
    const doubters = firm.filter(
      ({ own }) =>
        own.doubtedAt ||
        own.status === "still-crashes" ||
        own.fixes?.some(({ status }) => status === "reverted"),
    );
    for (const { slug, own } of firm) {
      const refs = (own.fixes ?? [])
        .filter(
          (fix) =>
            isConfirmed(fix) && doubters.some((other) => other.slug !== slug && disputes(other.own, fix)),
        )
        .flatMap(({ ref }) => (tagged.some((fix) => sameRef(fix.ref, ref)) ? [] : ref));
      if (refs.length > 0) overruled.set(slug, refs);
    }
  }
  return overruled;
}

/** A report's own fixes, as they hold in its group. */
export const ownFixesInGroup = (fixes: OwnFix[] = [], overruled: string[] = []): OwnFix[] =>
  fixes.map((fix) => (overruled.includes(fix.ref) ? { ...fix, status: "suggested" } : fix));

function withOverruled(own: OwnStatus, overruled: string[] | undefined): OwnStatus {
  if (!overruled) return own;
  const fixes = ownFixesInGroup(own.fixes, overruled);
  const isUnfixed = own.status === "fixed" && !fixes.some(isConfirmed);
  return { ...own, fixes, status: isUnfixed ? (own.ifNotFixed ?? "unknown") : own.status };
}

/** The members' fixes, each once, the surest first. One that a maintainer's status overrules is only suggested. */
function sharedFixes(members: GroupMember[]): SharedFix[] {
  const fixes = members.flatMap(({ slug, own }) =>
    (own.fixes ?? []).map((fix): SharedFix => {
      return { ...fix, slug, status: own.isDecided && isConfirmed(fix) ? "suggested" : fix.status };
    }),
  );
  const byRef = groupBy(fixes.sort(byFixStatus), ({ ref }) => ref);
  return [...byRef.values()].slice(0, MOST_INHERITED).flatMap((sharers) => sharers.slice(0, 1));
}

function inheritedFixes({ slug, own }: GroupMember, offered: SharedFix[]): SharedFix[] {
  if (own.fixes?.some(isConfirmed)) return [];
  const fixes: SharedFix[] = [];
  for (const fix of offered) {
    const isAsSure = (held: OwnFix): boolean => sameRef(held.ref, fix.ref) && byFixStatus(held, fix) <= 0;
    const isOwn = own.fixes?.some(
      (held) => isAsSure(held) && !(fix.isPeersFix && held.status === "suggested"),
    );
    const isHeld = fix.slug === slug || isOwn || fixes.some(isAsSure);
    if (!isHeld && !own.rejected?.some((ref) => sameRef(ref, fix.ref))) fixes.push(fix);
  }
  return fixes.slice(0, MOST_INHERITED);
}

/** The first of those that tell most about the fix. */
function bestInformed(members: GroupMember[], statusOf: (member: GroupMember) => ReportStatus): GroupMember {
  const rank = (member: GroupMember): number =>
    statusRank(statusOf(member)) * 4 + (member.own.fixes ? 0 : 2) + (member.own.tested ? 0 : 1);
  return members.reduce((best, member) => (rank(member) < rank(best) ? member : best));
}

function latestWorkaround(members: GroupMember[]): string | undefined {
  const workarounds = members.flatMap(({ own }) => own.workaround ?? []);
  return workarounds.sort((a, b) => a.decisionId - b.decisionId).at(-1)?.text;
}

/**
 * The status of each member of one group, given in key order, and the member that speaks for the group.
 * A firm duplicate shares its original's fixes. A fix that comes through a signature alone is suggested.
 */
export function settleGroup(given: GroupMember[]): { settled: Map<string, Settled>; speaker: string } {
  const overruled = findOverruled(given);
  const members = given.map((one) => ({ ...one, own: withOverruled(one.own, overruled.get(one.slug)) }));
  const bySignature = sharedFixes(members).flatMap((fix): SharedFix[] =>
    fix.status === "reverted"
      ? []
      : [{ ...fix, status: "suggested", ...(isConfirmed(fix) && { isPeersFix: true }) }],
  );
  const isAnyFixed = members.some(({ own }) => own.status === "fixed");
  const settled = new Map<string, Settled>();
  for (const firm of groupBy(members, ({ firmSlug }) => firmSlug).values()) {
    const offered = [...sharedFixes(firm), ...bySignature];
    const tellers = firm
      .flatMap(({ slug, own }) =>
        (own.fixes ?? []).flatMap((fix) => (fix.tellsOfBackport ? { ...fix, slug } : [])),
      )
      .slice(0, MOST_INHERITED);
    const workaround = latestWorkaround(firm);
    const best = bestInformed(firm, ({ own }) => own.status);
    const duplicates = new Set(firm.flatMap(({ slug, own }) => (own.status === "duplicate" ? slug : [])));
    for (const member of firm) {
      const { slug, own } = member;
      const fixes = inheritedFixes(member, offered);
      const held = [...(own.fixes ?? []), ...fixes];
      const backports = tellers.filter(
        (teller) => teller.slug !== slug && held.some(({ ref }) => ref === teller.ref),
      );
      const lacksOriginal = duplicates.has(slug) && (!own.original || duplicates.has(own.original.slug));
      const inherited: Inherited = {
        ...(fixes.length > 0 && { fixes }),
        ...(overruled.has(slug) && { overruled: overruled.get(slug) }),
        ...(backports.length > 0 && { backports }),
        ...(lacksOriginal && !duplicates.has(best.slug) && { original: best.slug }),
        ...(workaround && !own.workaround && { workaround }),
        ...(isAnyFixed && !own.fixes?.some(isConfirmed) && { hasFixedPeer: true }),
      };
      const surest = own.isDecided ? undefined : fixes[0]?.status;
      settled.set(slug, {
        status: surest === "confirmed" ? "fixed" : surest === "reverted" ? "reverted" : own.status,
        inherited: Object.keys(inherited).length > 0 ? inherited : null,
      });
    }
  }
  const speaker = bestInformed(members, ({ slug, own }) => settled.get(slug)?.status ?? own.status);
  return { settled, speaker: speaker.slug };
}

export function statusFacts(own: OwnStatus, { status, inherited }: Settled): StatusFacts {
  return {
    status,
    fixes: [...ownFixesInGroup(own.fixes, inherited?.overruled), ...(inherited?.fixes ?? [])]
      .filter(isConfirmed)
      .map(({ ref, isBackported }) => ({
        ref,
        isBackported:
          isBackported ||
          !!inherited?.backports?.some((backport) => backport.ref === ref && backport.isBackported),
      })),
    isDuplicate: own.original !== undefined || own.status === "duplicate",
    hasFixedPeer: inherited?.hasFixedPeer ?? false,
    crashesOn: own.tested?.crashesOn ?? [],
    regressedIn: own.tested?.firstBad ?? null,
    isGone: Boolean(own.tested?.goneSince),
  };
}
