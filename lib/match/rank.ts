import type { Verdict } from "@/lib/contract/match";
import { compare, weigh, weighQuery } from "./compare";
import type { Features } from "./features";
import { judge } from "./judge";
import { likenessReasons } from "./reasons";
import { rarityFrom, type TermCounts } from "./terms";

export type Candidate = {
  /** The report's key as it sorts, and its group's. */
  report: string;
  group: string;
  evidence: Features;
  /** Set where its signature has had different fixes, or a maintainer marked it as broad. */
  contest: string | null;
};

export type Ranked<T> = { candidate: T; score: number; verdict: Verdict; reasons: string[] };

/** The best reports for a crash, each with its verdict and the reasons for and against. */
export function rank<T extends Candidate>(
  query: Features,
  candidates: T[],
  counts: TermCounts,
  limit: number,
): Ranked<T>[] {
  const rarity = rarityFrom(counts);
  const weighed = weighQuery(query, rarity);
  const contenders = candidates.map((candidate) => ({
    ...candidate,
    comparison: compare(weighed, weigh(candidate.evidence, rarity)),
    isContested: candidate.contest !== null,
  }));
  return judge(contenders, compare(weighed, weighed))
    .slice(0, limit)
    .map(({ contender, score, verdict, hasEquals }) => {
      const { evidence, comparison, contest } = contender;
      const doubt = contest ?? query.profile.doubt ?? evidence.profile.doubt;
      const doubts = [
        doubt && `But the signature is broad. ${doubt}`,
        hasEquals && "But other bugs fit about as well",
      ];
      const reasons = [
        ...likenessReasons(query, evidence, rarity),
        ...(evidence.profile.kind === null ? ["But it shows no crash log to compare"] : []),
        ...comparison.conflicts.map(({ explain }) => explain(evidence)),
        ...(verdict === "likely" ? doubts.filter((reason) => typeof reason === "string") : []),
      ];
      return { candidate: contender, score: Math.round(score * 1000) / 1000, verdict, reasons };
    });
}
