import type { DiagnosisJson } from "@/lib/contract/diagnosis";
import type { Answer } from "@/lib/contract/links";
import type { MatchedCrashJson } from "@/lib/contract/match";
import type { Crash } from "@/lib/crash";
import type { Database } from "@/lib/db/client";
import { answerForBuild } from "@/lib/queries/answer-for-build";
import { lookUp } from "@/lib/queries/look-up";
import { fenced } from "@/lib/wording";

export type Learned = Pick<DiagnosisJson, "runs" | "passAtFault"> & {
  /** The same crash from builds with assertions, which say more of the cause. */
  checked: Crash[];
  reduced: { text: string; language: string } | null;
  version: string | null;
};

const NOTHING_LEARNED: Learned = { runs: [], passAtFault: null, checked: [], reduced: null, version: null };

const VERDICTS = ["duplicate", "likely", "related"];
const rankOf = ({ matches: [first] }: MatchedCrashJson): number =>
  first ? VERDICTS.indexOf(first.verdict) : VERDICTS.length;

/** The reports of a crash, looked up as if its own report had been written with all that the runs showed. */
export async function lookUpAgain(
  db: Database,
  crash: Crash,
  learned = NOTHING_LEARNED,
): Promise<MatchedCrashJson | undefined> {
  const { runs, passAtFault, checked, reduced, version } = learned;
  const found: MatchedCrashJson[] = [];
  for (const { log } of [crash, ...checked.slice(-1)]) {
    const parts = [passAtFault, reduced && fenced(reduced.text, reduced.language), fenced(log)];
    const text = parts.filter(Boolean).join("\n\n");
    found.push(...(await lookUp(db, { text, runs, build: version })).crashes.slice(0, 1));
  }
  return found.sort((a, b) => rankOf(a) - rankOf(b))[0];
}

/** A report's own crash needs no finding, whatever else is like it. */
export const answerOfReport = (
  db: Database,
  report: string,
  { build, tool }: Crash,
): Promise<Answer | null> => answerForBuild(db, { match: { report, verdict: "duplicate" }, build, tool });
