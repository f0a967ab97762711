import type { Reader } from "@/lib/db/client";
import { swapSides } from "@/lib/decisions";
import { compareKeys, slugOf } from "@/lib/model/keys";
import type { OwnStatus } from "@/lib/releases";
import type { Proposal } from "./find-proposals";

type Candidate = {
  key: string;
  state: string | null;
  status: string;
  createdAt: Date | null;
  /** The report that it is firmly a duplicate of. */
  original: string | null;
};

/** The reports with these keys, and their originals however far the chain goes. */
async function loadCandidates(db: Reader, keys: string[]): Promise<Map<string, Candidate>> {
  const candidates = new Map<string, Candidate>();
  for (let slugs = keys.map(slugOf); slugs.length > 0;) {
    const rows = await db.report.findMany({
      where: { slug: { in: slugs } },
      select: { slug: true, key: true, state: true, status: true, createdAt: true, ownStatus: true },
    });
    for (const { slug, ownStatus, ...row } of rows)
      candidates.set(slug, { ...row, original: (ownStatus as OwnStatus | null)?.original?.key ?? null });
    slugs = rows
      .flatMap(({ slug }) => candidates.get(slug)?.original ?? [])
      .map(slugOf)
      .filter((slug) => !candidates.has(slug));
  }
  return candidates;
}

/** What makes a report the original, the weightiest first. Between equals it is the older. */
const MERITS: ((report: Candidate, other: Candidate) => boolean)[] = [
  ({ status }) => status !== "duplicate",
  ({ status }) => status === "fixed",
  // A report from a mail may be either, so an unknown state decides nothing.
  ({ state }, other) => state === "open" && other.state === "closed",
];

function isOlder(a: Candidate, b: Candidate): boolean {
  const age = a.createdAt && b.createdAt ? a.createdAt.getTime() - b.createdAt.getTime() : 0;
  return (age || compareKeys(a.key, b.key)) < 0;
}

function isOriginalOf(a: Candidate, b: Candidate): boolean {
  const telling = MERITS.find((has) => has(a, b) !== has(b, a));
  return telling ? telling(a, b) : isOlder(a, b);
}

/** Turns each pair of duplicates the right way round. A known duplicate gives way to its original. */
export async function chooseOriginals(db: Reader, proposals: Proposal[]): Promise<Proposal[]> {
  const pairs = proposals.filter(({ link }) => link === "duplicate-of");
  const candidates = await loadCandidates(
    db,
    pairs.flatMap(({ report, target }) => [report, target]),
  );
  const find = (key: string): Candidate | undefined => candidates.get(slugOf(key));
  // Threads can name each other as the original.
  const lastOriginal = (key: string, seen: string[] = []): string => {
    const next = find(key)?.original;
    return next && !seen.includes(next) ? lastOriginal(next, [...seen, next]) : key;
  };
  return proposals.flatMap((proposal) => {
    if (proposal.link !== "duplicate-of") return proposal;
    const target = lastOriginal(proposal.target);
    const pair: Proposal =
      target === proposal.target ? proposal : { ...proposal, target, crashes: [proposal.crashes[0], 0] };
    const [ours, theirs] = [find(pair.report), find(target)];
    // Nobody can judge a pair with one side missing. It is asked once the original is imported.
    if (!ours || !theirs) return [];
    // An older report that was closed as a duplicate of some unknown third is neither the original nor the copy.
    if (theirs.status === "duplicate" && isOlder(theirs, ours)) return [];
    return isOriginalOf(ours, theirs) ? swapSides(pair) : pair;
  });
}
