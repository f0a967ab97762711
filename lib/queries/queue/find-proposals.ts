import type { Evidence } from "@/lib/contract/links";
import type { MatchJson } from "@/lib/contract/match";
import type { Reader } from "@/lib/db/client";
import type { Suggestion } from "@/lib/decisions";
import { alignFrames } from "@/lib/match";
import { compareKeys, slugOf } from "@/lib/model/keys";
import { analyzeThread, type SignedCrash } from "@/lib/signature";
import { loadThreads } from "@/lib/store/load-threads";
import { findSimilar } from "../find-similar";
import { RESOLVED_STATUSES, type Membership } from "./scope";

/** A suggestion before it is weighed against groups and decisions. */
export type Proposal = Omit<Suggestion, "id" | "isGrouped">;

const DEFAULTS = {
  link: "duplicate-of",
  score: 0.5,
  reasons: [],
  evidence: [],
  crashes: [0, 0],
} satisfies Partial<Proposal>;
const CRASHES_A_REPORT = 2;
const SIMILAR_A_CRASH = 3;
const FRAMES_COMPARED = 16;

/** Hedged words in a thread or a commit. */
export async function statedProposals(db: Reader, reports: Membership[]): Promise<Proposal[]> {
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
export async function signatureProposals(db: Reader, reports: Membership[]): Promise<Proposal[]> {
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
  // Until the stacks are compared: the more reports share a signature, the likelier it is that several bugs do.
  return pairs.map(({ report, target, size }) => ({
    ...DEFAULTS,
    basis: "signature",
    report,
    target,
    score: 0.1 / size,
  }));
}

/** The share of the top frames that two crashes have in common. */
function overlap(...crashes: (SignedCrash | undefined)[]): number {
  const [ours = [], theirs = []] = crashes.map((crash) =>
    crash?.frames
      .filter((_, index) => crash.signature.frames[index]?.role !== "noise")
      .slice(0, FRAMES_COMPARED),
  );
  return (
    alignFrames(ours, theirs).filter(({ same }) => same).length / Math.max(ours.length, theirs.length, 1)
  );
}

function matchProposal(key: string, ours: number, match: MatchJson): Proposal[] {
  const { report: other, verdict: basis, score, reasons } = match;
  if (basis === "related") return [];
  const proposal = { ...DEFAULTS, basis, score, reasons };
  const theirs = match.crash ?? 0;
  // Of two open reports, the later is the duplicate.
  const isOpen = match.state !== "closed" && !RESOLVED_STATUSES.includes(match.status);
  return isOpen && compareKeys(key, other) < 0
    ? [{ ...proposal, report: other, target: key, crashes: [theirs, ours] }]
    : [{ ...proposal, report: key, target: other, crashes: [ours, theirs] }];
}

/** The costly kind: how alike the stacks under one signature are, and what the matcher finds outside the group. */
export async function comparedProposals(db: Reader, reports: Membership[]): Promise<Proposal[]> {
  const sharing = await signatureProposals(db, reports);
  const threads = await loadThreads(db, [
    ...reports.map(({ slug }) => slug),
    ...sharing.map(({ target }) => slugOf(target)),
  ]);
  function crashesOf(key: string): SignedCrash[] {
    const thread = threads.get(slugOf(key));
    return thread ? analyzeThread(thread).crashes.slice(0, CRASHES_A_REPORT) : [];
  }
  const proposals = sharing.map((proposal) => ({
    ...proposal,
    score: overlap(crashesOf(proposal.report)[0], crashesOf(proposal.target)[0]),
  }));
  for (const { slug, key, groupSlug } of reports) {
    for (const [index, crash] of crashesOf(slug).entries()) {
      const matches = await findSimilar(db, { slug, groupSlug, crashes: [crash] }, SIMILAR_A_CRASH);
      proposals.push(...matches.flatMap((match) => matchProposal(key, index, match)));
    }
  }
  return proposals;
}
