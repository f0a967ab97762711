import { effectsOf } from "@/lib/decisions";
import { placeReports } from "@/lib/groups";
import { compare, type Comparison, likenessOf, weigh, weighQuery } from "@/lib/match/compare";
import { featuresOf, type Features } from "@/lib/match/features";
import { countedTerms } from "@/lib/match/index-terms";
import { gainedPoints, type Contender } from "@/lib/match/judge";
import { profileOf } from "@/lib/match/profile";
import { reportProfiles } from "@/lib/match/report-profiles";
import { type Rarity, rarityFrom } from "@/lib/match/terms";
import type { AnalyzedSet, Query, Report } from "./analyzed-set";

type Entry = Contender & { number: number };

/** A query, compared with the crashes that come near it. */
export type Case = {
  query: Query;
  question: { itself: Comparison; indexed: number } | null;
  contenders: Entry[];
};

const KEPT = 30;

const slugOf = (number: number): string => `llvm/llvm-project#${number}`;

function groupsOf(reports: Report[]): ReturnType<typeof placeReports> {
  return placeReports({
    ...effectsOf([]).grouping,
    members: reports.map(({ number, analysis: { crashes }, fix }) => ({
      slug: slugOf(number),
      key: slugOf(number),
      signatureHash: crashes[0]?.signature.hash ?? null,
      broadByRule: crashes[0]?.signature.broadReason ?? null,
      fixes: fix ? [fix.ref] : [],
    })),
    duplicates: reports.flatMap(({ number, original }) =>
      original ? [[slugOf(number), slugOf(original)]] : [],
    ),
  });
}

type Indexed = Report & { position: number | null; features: Features; terms: Set<number> };

function weighIndex(index: Indexed[]): { rarity: Rarity; weighed: { entry: Indexed; features: Features }[] } {
  const counts = new Map<number, number>();
  for (const { terms } of index) for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1);
  const rarity = rarityFrom(counts);
  return { rarity, weighed: index.map((entry) => ({ entry, features: weigh(entry.features, rarity) })) };
}

function closest(
  query: Features,
  { rarity, weighed }: ReturnType<typeof weighIndex>,
  count: number,
): { asked: Features; near: { entry: Indexed; features: Features }[]; indexed: number } {
  const asked = weighQuery(query, rarity);
  const near = weighed
    .map((one) => ({ one, points: gainedPoints(likenessOf(asked, one.features)) }))
    .sort((a, b) => b.points - a.points)
    .slice(0, count);
  return { asked, near: near.map(({ one }) => one), indexed: weighed.length };
}

/**
 * Compares each query of a labelled set with every crash in its round's index. With `size`, the index holds only
 * that many crashes, the closest, as it does after a search of the tracker.
 */
export function compareSet({ reports, rounds }: AnalyzedSet, size = Infinity): Case[] {
  const entries = reports.flatMap((report) =>
    reportProfiles(report.analysis).map(({ position, profile }): Indexed => {
      const features = featuresOf(profile);
      return { ...report, position, features, terms: countedTerms(features) };
    }),
  );
  return rounds.flatMap(({ indexed: numbers, queries }) => {
    const whole = weighIndex(entries.filter(({ number }) => numbers.has(number)));
    const placements = groupsOf(reports.filter(({ number }) => numbers.has(number)));
    return queries.map((query): Case => {
      const [crash] = query.shown.crashes;
      if (!crash) return { query, question: null, contenders: [] };
      const pasted = featuresOf(profileOf(crash, null, query.shown.reproducers));
      const index =
        size === Infinity ? whole : weighIndex(closest(pasted, whole, size).near.map(({ entry }) => entry));
      const { asked, near, indexed } = closest(pasted, index, KEPT);
      const contenders = near.map(({ entry: { number, position, analysis, fix }, features }): Entry => {
        const placement = placements.get(slugOf(number));
        return {
          number,
          report: String(number).padStart(12, "0"),
          group: placement?.groupSlug ?? slugOf(number),
          comparison: compare(asked, features),
          isContested:
            position === 0 && placement?.broadReason !== analysis.crashes[0]?.signature.broadReason,
          fix: fix && { ...fix, buildHasFix: null },
        };
      });
      return { query, question: { itself: compare(asked, asked), indexed }, contenders };
    });
  });
}
