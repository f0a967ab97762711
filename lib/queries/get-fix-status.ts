import type { FixJson } from "@/lib/contract/links";
import type { Reader } from "@/lib/db/client";
import { type Change, type FixStatus, type HeldFix, sameRef, toStatus } from "@/lib/fixes";
import { activeDecisions } from "@/lib/store/active-decisions";
import { loadHistories } from "@/lib/store/load-histories";

type FixRow = { slug: string; key: string; isFirm: boolean; status: FixJson["status"]; change: Change };

const MOST_FIXES = 50;
const ORDER: FixJson["status"][] = ["confirmed", "reverted", "suggested"];

export const isRejected = (names: string[], rejected: string[]): boolean =>
  rejected.some((ref) => names.some((name) => sameRef(name, ref)));

const namesOf = ({ ref, spellings, steps }: Change): string[] => [
  ref,
  ...spellings,
  ...steps.flatMap(({ hash, applies }) => (applies ? hash : [])),
];

/** A report's own fixes, or else its group's: as they stand for a firm duplicate, and suggested by a signature. */
function heldFixes(slug: string, rows: FixRow[], rejected: string[]): Omit<HeldFix, "history">[] {
  const own = rows.filter((row) => row.slug === slug);
  const others = own.some(({ status }) => status === "confirmed")
    ? []
    : rows.filter((row) => row.slug !== slug);
  const held = [
    ...own.map(({ change, status }) => ({ change, status, via: null })),
    ...others
      .filter(
        ({ change, status, isFirm }) =>
          (isFirm || status === "confirmed") && !isRejected(namesOf(change), rejected),
      )
      .map(({ change, status, isFirm, key }) => ({
        change,
        status: isFirm ? status : ("suggested" as const),
        via: key,
      })),
  ].sort((a, b) => ORDER.indexOf(a.status) - ORDER.indexOf(b.status));
  return held.filter(
    ({ change }, index) => held.findIndex((other) => sameRef(other.change.ref, change.ref)) === index,
  );
}

/** Null for a slug with no report. */
export async function getFixStatus(db: Reader, slug: string): Promise<FixStatus | null> {
  const report = await db.report.findUnique({
    where: { slug },
    select: { key: true, status: true, groupSlug: true, firmSlug: true },
  });
  if (!report) return null;
  const { key, groupSlug, firmSlug } = report;
  const rows = await db.$queryRaw<FixRow[]>`
    SELECT r.slug, r.key, coalesce(r."firmSlug" = ${firmSlug}, false) AS "isFirm", f.status, f.change
    FROM "Report" r, LATERAL (SELECT status, change, ref FROM "Fix" WHERE slug = r.slug LIMIT ${MOST_FIXES}) f
    WHERE r.slug = ${slug} OR r."groupSlug" = ${groupSlug}
    ORDER BY r.slug <> ${slug}, "isFirm" DESC, f.status, r."sortKey", f.ref LIMIT ${MOST_FIXES}`;
  const [original] = await db.$queryRaw<{ key: string; status: string | null }[]>`
    SELECT l.target AS key, (SELECT status FROM "Report" WHERE slug = l."targetSlug") AS status FROM "Link" l
    WHERE l.slug = ${slug} AND l.kind = 'duplicate-of' AND l.status = 'confirmed' ORDER BY l."targetSlug" LIMIT 1`;
  const firm = groupSlug
    ? await db.report.findMany({ where: { groupSlug, firmSlug }, select: { slug: true } })
    : [];
  const decisions = await activeDecisions(db, [slug, ...firm.map((member) => member.slug)]);
  const own = decisions.filter(({ action }) => action.report === slug);

  const rejected = own.flatMap(({ action }) =>
    action.kind === "reject-link" && action.link === "fixed-by" ? action.target : [],
  );
  const held = heldFixes(slug, rows, rejected);
  const histories = await loadHistories(
    db,
    held.flatMap(({ change }) => change.repo ?? []),
  );
  const fixes = held.map((fix) => ({ ...fix, history: histories.get(fix.change.repo ?? "") }));
  const isDecided = own.some(({ action }) => action.kind === "set-status" && action.status === report.status);
  const inherited =
    fixes[0]?.via && !isDecided
      ? { confirmed: "fixed", reverted: "reverted", suggested: null }[fixes[0].status]
      : null;
  const workarounds = [...decisions, ...own].flatMap(({ action }) =>
    action.kind === "workaround" ? action.text : [],
  );
  return {
    key,
    status: toStatus(inherited ?? report.status),
    fixes,
    rejected,
    original: original
      ? { key: original.key, status: original.status === null ? null : toStatus(original.status) }
      : null,
    workaround: workarounds.at(-1) ?? null,
  };
}
