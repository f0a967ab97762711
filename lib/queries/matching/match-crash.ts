import { compareKeys } from "@/lib/contract/keys";
import type { MatchJson } from "@/lib/contract/match";
import type { Reader } from "@/lib/db/client";
import { allTerms, evidenceOf, keyTerms } from "@/lib/match/evidence";
import { planProbes } from "@/lib/match/plan-probes";
import { profileOf, type Profile } from "@/lib/match/profile";
import { scoreEvidence } from "@/lib/match/score";
import type { Signed } from "@/lib/signature/sign-crash";
import { countTerms } from "./count-terms";
import { findCandidates } from "./find-candidates";

export async function matchCrash(db: Reader, crash: Signed, limit: number): Promise<MatchJson[]> {
  const query = evidenceOf(profileOf(crash, null));
  const probes = planProbes(keyTerms(query), await countTerms(db, allTerms(query)));
  const rows = (await findCandidates(db, probes, 60)).map((row) => ({
    row,
    evidence: evidenceOf(JSON.parse(row.content) as Profile),
  }));
  const counts = await countTerms(
    db,
    new Set([query, ...rows.map(({ evidence }) => evidence)].flatMap(allTerms)),
  );
  return rows
    .map(({ row, evidence }) => ({ row, score: scoreEvidence(query, evidence, counts) }))
    .sort((a, b) => b.score - a.score || compareKeys(a.row.key, b.row.key))
    .filter(({ row }, index, all) => all.findIndex((other) => other.row.key === row.key) === index)
    .slice(0, limit)
    .map(({ row, score }) => ({
      report: row.key,
      group: row.group,
      score,
      reasons: ["Shares frames or words of the message"],
      verdict: score > 0.5 ? "likely" : "related",
      title: row.title,
      state: row.state,
      status: row.status,
      groupSize: row.groupSize,
      crash: row.position,
    }));
}
