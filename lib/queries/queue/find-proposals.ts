import type { Evidence } from "@/lib/contract/links";
import type { MatchJson } from "@/lib/contract/match";
import type { Reader } from "@/lib/db/client";
import type { Basis, Suggestion } from "@/lib/decisions";
import { tokenOf } from "@/lib/history";
import { slugOf } from "@/lib/model/keys";
import type { Analysis, SignedCrash } from "@/lib/signature";
import { testedSpan } from "@/lib/releases";
import { loadEffects } from "@/lib/store/active-decisions";
import { loadAnalyses } from "@/lib/store/load-analyses";
import { loadCommitPool } from "@/lib/store/load-commit-pool";
import { loadRunSummaries } from "@/lib/store/load-runs";
import { wordRuns } from "@/lib/wording";
import { findSimilar } from "../find-similar";
import { hasEnded } from "./ended-bugs";
import { fixInBuild } from "./get-sides";
import type { Membership, QueuedReport } from "./scope";

/** A suggestion before it is weighed against groups and decisions. */
export type Proposal = Omit<Suggestion, "id" | "isGrouped">;

const DEFAULTS = {
  link: "duplicate-of",
  score: 0.5,
  reasons: [],
  matched: null,
  evidence: [],
  crashes: [0, 0],
} satisfies Partial<Proposal>;
const CRASHES_A_REPORT = 2;
const SIMILAR_A_CRASH = 3;
const JUDGED_IN_A_GROUP = 10;

/** A question, a condition, a hope or a reservation. "Looks like" and "should" are only how triagers say that they are sure. */
const GUESS =
  /\?(?!\w)|\b(?:may|maybe|might|could|perhaps|possibl[ey]|guess|suspect|will|would|if|but|only|closed)\b/i;
/** A longer sentence is mostly about something else. */
const MOST_WORDS = 20;

const wordsIn = ({ text }: Evidence): number => text.split(/\s+/).length;
const isPlainlySaid = (said: Evidence): boolean => !GUESS.test(said.text) && wordsIn(said) <= MOST_WORDS;

/** Hedged words in a thread or a commit. */
export async function statedProposals(db: Reader, reports: QueuedReport[]): Promise<Proposal[]> {
  const keys = new Map(reports.map(({ slug, key }) => [slug, key]));
  const stillCrashing = new Set(
    reports.flatMap(({ slug, status }) => (status === "still-crashes" ? slug : [])),
  );
  const links = await db.link.findMany({
    where: {
      slug: { in: [...keys.keys()] },
      status: "suggested",
      kind: { in: ["duplicate-of", "fixed-by"] },
    },
  });
  const commits = await loadCommitPool(
    db,
    links.flatMap(({ kind, target }) => (kind === "fixed-by" ? tokenOf(target) : [])),
  );
  return links.flatMap(({ slug, kind, target, evidence: stored }) => {
    const evidence = stored as Evidence[];
    const hasRival = links.some(
      (other) => other.slug === slug && other.kind === kind && other.target !== target,
    );
    const isDoubted = hasRival || (kind === "fixed-by" && stillCrashing.has(slug));
    const isStated = !isDoubted && evidence.some(isPlainlySaid);
    // A fix that was only hoped for or asked about may never land, so the question waits until it has.
    if (kind === "fixed-by" && !isStated && !commits.find(target, null)) return [];
    return {
      ...DEFAULTS,
      basis: isStated ? "stated" : "guessed",
      report: keys.get(slug) ?? slug,
      link: kind === "fixed-by" ? kind : "duplicate-of",
      target,
      score: isDoubted ? 0 : 1 / Math.min(...evidence.map(wordsIn)),
      evidence,
    };
  });
}

/** Open reports whose reproducer stopped crashing, unless a maintainer has said what became of the crash. */
export async function goneProposals(db: Reader, reports: QueuedReport[]): Promise<Proposal[]> {
  const gone = reports.filter(({ goneSince }) => goneSince);
  const slugs = gone.map(({ slug }) => slug);
  const [summaries, effects] = [await loadRunSummaries(db, slugs), await loadEffects(db, slugs)];
  return gone.flatMap(({ slug, key }) => {
    const summary = summaries.get(slug);
    const decided = effects.on(slug).status?.value;
    const tested = summary && testedSpan(summary);
    if (!summary || !tested?.goneSince || (decided && decided !== "needs-reproducer")) return [];
    return {
      ...DEFAULTS,
      // A build without assertions passes over many bugs that are still there.
      basis: tested.isAssertionUntested ? "hidden" : "gone",
      report: key,
      link: "gone-since",
      target: tested.goneSince,
      reasons: [wordRuns(summary) ?? ""],
    };
  });
}

/**
 * Reports that only a signature holds in their group. The original is a fixed one, or else the earliest.
 * With `after`, it is an unfixed one that was filed after that date.
 */
async function findSharers(
  db: Reader,
  slugs: string[],
  after: Date | null = null,
): Promise<{ report: string; target: string; isFixed: boolean; size: number }[]> {
  return db.$queryRaw`
    SELECT r.key AS report, original.key AS target, original.status = 'fixed' AS "isFixed", g.size
    FROM "Report" r JOIN "Group" g ON g.slug = r."groupSlug" AND g.size > 1,
    LATERAL (
      SELECT key, status FROM "Report" o
      WHERE o."groupSlug" = r."groupSlug" AND o."signatureHash" = r."signatureHash" AND o."firmSlug" <> r."firmSlug"
        AND (o.status = 'fixed' OR o."sortKey" < r."sortKey")
        AND (${after}::timestamp IS NULL OR o.status <> 'fixed' AND o."createdAt" > ${after})
      ORDER BY o.status = 'fixed' DESC, o.status = 'duplicate', o."sortKey" LIMIT 1
    ) original
    WHERE r.slug = ANY(${slugs}::text[])`;
}

/** A fixed original waits for `comparedProposals`, which knows whether the report's build had the fix. */
export async function signatureProposals(db: Reader, reports: Membership[]): Promise<Proposal[]> {
  const pairs = await findSharers(
    db,
    reports.map(({ slug }) => slug),
  );
  // Until they are compared: the more reports share a signature, the likelier it is that several bugs do.
  return pairs.flatMap(({ report, target, isFixed, size }) =>
    isFixed ? [] : { ...DEFAULTS, basis: "signature", report, target, score: 0.1 / size },
  );
}

/** `ifRelated` is the basis for a match that the logs alone do not bear out. */
function matchProposal(key: string, ours: number, match: MatchJson, ifRelated: Basis): Proposal {
  const { report: target, verdict, score, reasons, crash } = match;
  const basis = verdict === "related" ? ifRelated : verdict;
  return {
    ...DEFAULTS,
    basis,
    report: key,
    target,
    score,
    reasons,
    matched: target,
    crashes: [ours, crash ?? 0],
  };
}

/** A crash on a build that has the original's fix is a new bug, which only a report since that fix can share. */
async function comparedWithSharer(db: Reader, slug: string, analysis: Analysis): Promise<Proposal[]> {
  let [pair] = await findSharers(db, [slug]);
  const fix = pair?.isFixed ? await fixInBuild(db, analysis, 0, slugOf(pair.target)) : null;
  if (fix) [pair] = fix.date ? await findSharers(db, [slug], fix.date) : [];
  if (!pair) return [];
  const { report, target } = pair;
  // With no group left out, the matcher judges this pair as it does any other.
  const subject = { ...analysis, slug, groupSlug: null, crashes: analysis.crashes.slice(0, 1) };
  const match = (await findSimilar(db, subject, JUDGED_IN_A_GROUP)).find((one) => one.report === target);
  return [
    match
      ? matchProposal(report, 0, match, "signature")
      : { ...DEFAULTS, basis: "signature", report, target, score: 0 },
  ];
}

/** Like inputs make a related match a duplicate, but not of a bug that has ended, or where many bugs fail alike. */
const mayBeBorneOut = ({ signature }: SignedCrash, match: MatchJson): boolean =>
  !signature.broadReason && !hasEnded(match);

/** The costly kind: how alike the reports under one signature are, and what the matcher finds outside the group. */
export async function comparedProposals(db: Reader, reports: Membership[]): Promise<Proposal[]> {
  const analyses = await loadAnalyses(
    db,
    reports.map(({ slug }) => slug),
  );
  const proposals: Proposal[] = [];
  for (const { slug, key, groupSlug } of reports) {
    const analysis = analyses.get(slug);
    if (!analysis) continue;
    proposals.push(...(await comparedWithSharer(db, slug, analysis)));
    for (const [index, crash] of analysis.crashes.slice(0, CRASHES_A_REPORT).entries()) {
      const matches = await findSimilar(
        db,
        { ...analysis, slug, groupSlug, crashes: [crash] },
        SIMILAR_A_CRASH,
      );
      for (const match of matches.filter((one) => one.verdict !== "related" || mayBeBorneOut(crash, one)))
        proposals.push(matchProposal(key, index, match, "alike"));
    }
  }
  return proposals;
}
