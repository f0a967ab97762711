import { compareKeys, slugOf } from "@/lib/contract/keys";
import type { Evidence } from "@/lib/contract/links";
import type { Reader } from "@/lib/db/client";
import { analyzeThread } from "@/lib/ingest/analyze-thread";
import { findSimilar } from "@/lib/queries/find-similar";
import { loadThreads } from "@/lib/queries/load-threads";
import type { Suggestion } from "@/lib/triage/suggestion";
import type { Place } from "./scope";

/** A suggestion before it is weighed against groups and decisions. */
export type Lead = Omit<Suggestion, "id" | "isGrouped">;

const DEFAULTS = {
  link: "duplicate-of",
  score: 0.5,
  reasons: [],
  evidence: [],
  crashes: [0, 0],
} satisfies Partial<Lead>;
const SIMILAR_A_REPORT = 3;

/** Hedged words in a thread or a commit. */
export async function statedLeads(db: Reader, reports: Place[]): Promise<Lead[]> {
  const keys = new Map(reports.map(({ slug, key }) => [slug, key]));
  const links = await db.link.findMany({
    where: {
      slug: { in: [...keys.keys()] },
      status: "suggested",
      kind: { in: ["duplicate-of", "fixed-by"] },
    },
  });
  return links.map(({ slug, kind, target, evidence }) => ({
    ...DEFAULTS,
    basis: "stated",
    report: keys.get(slug) ?? slug,
    link: kind === "fixed-by" ? kind : "duplicate-of",
    target,
    evidence: evidence as Evidence[],
  }));
}

/** Reports that only a signature holds in their group. The original is a fixed one, or else the earliest. */
export async function signatureLeads(db: Reader, reports: Place[]): Promise<Lead[]> {
  const pairs = await db.$queryRaw<{ report: string; target: string; size: number }[]>`
    SELECT r.key AS report, original.key AS target, g.size
    FROM "Report" r JOIN "Group" g ON g.slug = r."groupSlug" AND g.size > 1,
    LATERAL (
      SELECT key FROM "Report" o
      WHERE o."groupSlug" = r."groupSlug" AND o."signatureHash" = r."signatureHash" AND o."firmSlug" <> r."firmSlug"
        AND (o.status = 'fixed' OR o."sortKey" < r."sortKey")
      ORDER BY o.status = 'fixed' DESC, o.status = 'duplicate', o."sortKey" LIMIT 1
    ) original
    WHERE r.slug = ANY(${reports.map(({ slug }) => slug)}::text[])`;
  // The more reports share a signature, the likelier it is that several bugs do.
  return pairs.map(({ report, target, size }) => ({
    ...DEFAULTS,
    basis: "signature",
    report,
    target,
    score: 1 / size,
  }));
}

/** What the matcher finds outside each report's group. This is the costly kind. */
export async function similarityLeads(db: Reader, reports: Place[]): Promise<Lead[]> {
  const threads = await loadThreads(
    db,
    reports.map(({ slug }) => slug),
  );
  const leads: Lead[] = [];
  for (const { slug, key, groupSlug } of reports) {
    const thread = threads.get(slug);
    const crashes = thread ? analyzeThread(thread).crashes : [];
    for (const match of await findSimilar(db, { slug, groupSlug, crashes }, SIMILAR_A_REPORT)) {
      const { report: other, verdict: basis, score, reasons } = match;
      if (basis === "related" || slugOf(other) === slug) continue;
      const lead = { ...DEFAULTS, basis, score, reasons };
      // Of two open reports, the later is the duplicate.
      const isOriginal = match.state !== "closed" && match.status !== "fixed" && compareKeys(key, other) < 0;
      const theirs = match.crash ?? 0;
      leads.push(
        isOriginal
          ? { ...lead, report: other, target: key, crashes: [theirs, 0] }
          : { ...lead, report: key, target: other, crashes: [0, theirs] },
      );
    }
  }
  return leads;
}
