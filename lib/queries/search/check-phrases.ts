import { SEARCH_LIMITS } from "@/lib/contract/search-limits";
import { Prisma, type Database } from "@/lib/db/client";
import type { Query, Sieve } from "@/lib/search";
import { runIndexed } from "./run-indexed";

export type Candidate = { id: number; textLength: number };

async function passing(db: Database, checks: Query["checks"], ids: number[]): Promise<Set<number>> {
  if (ids.length === 0) return new Set();
  const tests = checks.map(({ words, isStart, negated }) => {
    const phrase = ` ${words.join(" ")}${isStart ? "" : " "}`;
    return Prisma.sql`(strpos(words, ${phrase}) > 0) <> ${negated}::boolean`;
  });
  // Appending nothing unpacks the text once, and not once for each phrase.
  const rows = await runIndexed<{ id: number }>(
    db,
    Prisma.sql`
      SELECT id FROM (
        SELECT "reportId" AS id, words || '' AS words FROM "SearchText" WHERE "reportId" = ANY(${ids}::int[]) OFFSET 0
      ) texts WHERE ${Prisma.join(tests, " AND ")}`,
  );
  return new Set(rows.map(({ id }) => id));
}

/** Checks candidates until its allowance is spent. What is in `verdicts` already costs nothing, and it adds to them. */
export function phraseSieve(
  db: Database,
  checks: Query["checks"],
  verdicts: Map<number, boolean>,
): Sieve<Candidate> {
  let reports: number = SEARCH_LIMITS.checkedReports;
  let characters: number = SEARCH_LIMITS.checkedCharacters;
  return async (candidates) => {
    const affordable: number[] = [];
    for (const { id, textLength } of candidates.filter((candidate) => !verdicts.has(candidate.id))) {
      if (reports <= 0 || characters <= 0) break;
      affordable.push(id);
      reports -= 1;
      characters -= textLength * Math.ceil(checks.length / 4);
    }
    const passed = await passing(db, checks, affordable);
    for (const id of affordable) verdicts.set(id, passed.has(id));
    const answers = candidates.map(({ id }) => verdicts.get(id));
    const firstUnknown = answers.indexOf(undefined);
    return answers.slice(0, firstUnknown < 0 ? undefined : firstUnknown).map(Boolean);
  };
}
