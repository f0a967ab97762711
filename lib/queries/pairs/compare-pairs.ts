import type { Crash } from "@/lib/crash";
import type { Reader } from "@/lib/db/client";
import { findParting } from "@/lib/match";
import { slugOf } from "@/lib/model/keys";
import { bugOf, findingOf, type FixStatus, listReleases } from "@/lib/releases";
import { normalizeMessage } from "@/lib/signature";
import { loadAnalyses } from "@/lib/store/load-analyses";
import { loadFixStatuses } from "@/lib/store/load-fix-statuses";
import { sourceLikeness } from "./source-likeness";

export type Pair = { report: string; target: string };

/**
 * What two filed reports show besides their logs. One assertion catches many bugs, so about half of the pairs whose
 * logs match are two bugs, and few of those have reproducers that are alike.
 */
export type PairEvidence = {
  relation: "alike" | "unlike" | "unknown";
  likeness: number;
  /** `same` is one message, or one kind of death where neither has a message. `elsewhere` is two messages from two passes. */
  failure: "same" | "other" | "elsewhere";
};

const ALIKE = 0.18;

export const slugsOf = (pairs: Pair[]): string[] =>
  pairs.flatMap(({ report, target }) => [report, target]).map(slugOf);

type Lines = { affected: string[]; unaffected: string[] };

function linesOf(status: FixStatus): Lines {
  const cells = listReleases(findingOf(bugOf(status)));
  const having = (wanted: string): string[] =>
    cells.flatMap(({ line, state }) => (state.state === wanted ? line : []));
  const affected = having("affected");
  return { affected, unaffected: having("unaffected").filter((line) => !affected.includes(line)) };
}

const beginsLater = (a: Lines, b: Lines): boolean => a.unaffected.some((line) => b.affected.includes(line));

/** The pairs that are two bugs until shown otherwise: some release has the one and not the other. */
export async function findParted<T extends Pair>(db: Reader, pairs: T[]): Promise<Set<T>> {
  const statuses = [...(await loadFixStatuses(db, slugsOf(pairs)))];
  const known = new Map(
    statuses.map(([slug, status]) => [slug, { ...linesOf(status), runs: status.runs.runs }]),
  );
  return new Set(
    pairs.filter(({ report, target }) => {
      const [a, b] = [known.get(slugOf(report)), known.get(slugOf(target))];
      return a && b && (findParting(a.runs, b.runs) || beginsLater(a, b) || beginsLater(b, a));
    }),
  );
}

const areDisjoint = (a: string[], b: string[]): boolean =>
  a.length > 0 && b.length > 0 && !a.some((item) => b.includes(item));

function compareFailures(ours: Crash[], theirs: Crash[]): PairEvidence["failure"] {
  const messagesIn = (crashes: Crash[]): string[] =>
    crashes.flatMap((crash) => normalizeMessage(crash) ?? []);
  const passesIn = (crashes: Crash[]): string[] => crashes.flatMap(({ pass }) => pass ?? []);
  const kindsIn = (crashes: Crash[]): string[] => crashes.map(({ kind }) => kind);
  const [a, b] = [messagesIn(ours), messagesIn(theirs)];
  if (areDisjoint(a, b)) return areDisjoint(passesIn(ours), passesIn(theirs)) ? "elsewhere" : "other";
  if (a.length > 0 && b.length > 0) return "same";
  return a.length > 0 || b.length > 0 || areDisjoint(kindsIn(ours), kindsIn(theirs)) ? "other" : "same";
}

/** Two reports are alike if their reproducers are, or if their threads blame one change. */
export async function comparePairs<T extends Pair>(db: Reader, pairs: T[]): Promise<Map<T, PairEvidence>> {
  const slugs = slugsOf(pairs);
  const analyses = await loadAnalyses(db, slugs);
  const causes = await db.link.findMany({
    where: { slug: { in: slugs }, kind: "introduced-by", status: "confirmed" },
    select: { slug: true, targetSlug: true },
  });
  const causesOf = (key: string): string[] =>
    causes.flatMap((one) => (one.slug === slugOf(key) ? one.targetSlug : []));
  const reproducersOf = (key: string): Parameters<typeof sourceLikeness>[0] =>
    analyses.get(slugOf(key))?.reproducers ?? [];
  const crashesOf = (key: string): Crash[] => analyses.get(slugOf(key))?.crashes ?? [];
  return new Map(
    pairs.map((pair) => {
      const likeness = sourceLikeness(reproducersOf(pair.report), reproducersOf(pair.target));
      const sharesCause = causesOf(pair.report).some((cause) => causesOf(pair.target).includes(cause));
      const isAlike = sharesCause || (likeness ?? 0) >= ALIKE;
      const relation = isAlike ? "alike" : likeness === null ? "unknown" : "unlike";
      const failure = compareFailures(crashesOf(pair.report), crashesOf(pair.target));
      return [pair, { relation, likeness: likeness ?? 0, failure }];
    }),
  );
}
