import { readCrashes } from "@/lib/crash/read-crashes";
import { compare, weigh, weighQuery, type Comparison } from "@/lib/match/compare";
import { featuresOf, type Features } from "@/lib/match/features";
import { countedTerms } from "@/lib/match/index-terms";
import { pointsOf, type Contender } from "@/lib/match/judge";
import { profileOf } from "@/lib/match/profile";
import { reportProfiles } from "@/lib/match/report-profiles";
import { rarityFrom } from "@/lib/match/terms";
import { analyzeThread } from "@/lib/signature/analyze-thread";
import { thread } from "@/lib/sources/testing/threads";
import { readLabelledSet, type IndexedReport, type Query } from "./labelled-set";

type Entry = { number: number; group: string; evidence: Features };

/** A query, compared with the crashes that come near it. */
export type Case = { query: Query; itself: Comparison | null; contenders: (Contender & Entry)[] };

const KEPT = 80;

function entriesOf({ number, title, body }: IndexedReport): Entry[] {
  const analysis = analyzeThread(thread({ title, body }));
  // With no comments there are no fixes or duplicate marks, so only signatures join reports.
  const signature = analysis.crashes[0]?.signature;
  const group = signature && !signature.broadReason ? signature.hash : String(number);
  return reportProfiles(analysis).map(({ profile }) => ({
    number,
    group,
    evidence: featuresOf(profile),
  }));
}

/** Compares each query of a labelled set with every crash in its round's index. */
export function compareSet(folder: string): Case[] {
  const { reports, rounds } = readLabelledSet(folder);
  const entries = reports.flatMap(entriesOf);
  return rounds.flatMap(({ leftOut, queries }) => {
    const index = entries.filter(({ number }) => !leftOut.has(number));
    const counts = new Map<number, number>();
    for (const { evidence } of index)
      for (const term of countedTerms(evidence)) counts.set(term, (counts.get(term) ?? 0) + 1);
    const rarity = rarityFrom(counts);
    const weighed = index.map((entry) => ({ ...entry, evidence: weigh(entry.evidence, rarity) }));
    return queries.map((query) => {
      const [crash] = readCrashes(query.text);
      if (!crash) return { query, itself: null, contenders: [] };
      const evidence = weighQuery(featuresOf(profileOf(crash, null)), rarity);
      const contenders = weighed
        .map((entry) => ({
          ...entry,
          report: String(entry.number).padStart(12, "0"),
          comparison: compare(evidence, entry.evidence),
          isContested: false,
        }))
        .map((contender) => ({ contender, points: pointsOf(contender.comparison) }))
        .sort((a, b) => b.points - a.points);
      return {
        query,
        evidence,
        itself: compare(evidence, evidence),
        contenders: contenders.slice(0, KEPT).map(({ contender }) => contender),
      };
    });
  });
}
