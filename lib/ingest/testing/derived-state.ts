import type { Database } from "@/lib/db/client";
import { writeLocked } from "@/lib/db/write-locked";
import { namedSlugs } from "@/lib/decisions";
import type { Action } from "@/lib/model/decisions";
import { slugOf } from "@/lib/model/keys";
import { settle } from "../settle";
import { markUnsettled } from "../unsettled";

/** What is derived, without the ids and times that depend on when it was. */
export async function derivedState(db: Database) {
  return {
    reports: await db.report.findMany({ omit: { id: true, importedAt: true }, orderBy: { slug: "asc" } }),
    groups: await db.group.findMany({ orderBy: { slug: "asc" } }),
    links: await db.link.findMany({ orderBy: [{ slug: "asc" }, { kind: "asc" }, { targetSlug: "asc" }] }),
    fixes: await db.fix.findMany({ orderBy: [{ slug: "asc" }, { ref: "asc" }] }),
    crashes: await db.crash.count(),
    postings: await db.posting.count(),
    searchEntries: await db.$queryRaw`
      SELECT slug, "statusTerms", md5(document::text) FROM "SearchEntry" JOIN "Report" ON id = "reportId" ORDER BY slug`,
    terms: await db.term.aggregate({ _count: true, _sum: { count: true } }),
  };
}

/** Each group's issue numbers. */
export async function groupNumbers(db: Database) {
  const rows = await db.$queryRaw<{ numbers: number[] }[]>`
    SELECT array_agg(split_part(slug, '#', 2)::int ORDER BY split_part(slug, '#', 2)::int) AS numbers
    FROM "Report" WHERE "groupSlug" IS NOT NULL GROUP BY "groupSlug" ORDER BY 1`;
  return rows.map((row) => row.numbers);
}

/** Stores a decision without asking whether it makes sense. */
export async function recordDecision(db: Database, action: Action) {
  const slugs = namedSlugs([action]);
  await writeLocked(db, async (tx) => {
    await tx.decision.create({
      data: { kind: action.kind, slug: slugOf(action.report), slugs, action, actor: "maintainer" },
    });
    await markUnsettled(tx, slugs);
  });
  await settle(db);
}
