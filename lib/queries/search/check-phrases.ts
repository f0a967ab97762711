import { SEARCH_LIMITS } from "@/lib/contract/search-limits";
import { Prisma, type Database } from "@/lib/db/client";
import type { Check, Sieve } from "@/lib/search";
import { documentMatches, withinRanges } from "./entry-sql";
import { runIndexed } from "./run-indexed";

export type Candidate = { id: number; textLength: number };

function testOf(check: Check): Prisma.Sql {
  if ("words" in check) {
    const phrase = ` ${check.words.join(" ")}${check.isStart ? "" : " "}`;
    return Prisma.sql`(strpos(words, ${phrase}) > 0) <> ${check.negated}::boolean`;
  }
  const alternatives = check.anyOf.map(({ conditions, ranges, checks }) => {
    const isSelected = Prisma.sql`(
      SELECT ${documentMatches(conditions)} AND ${withinRanges(ranges)} FROM "SearchEntry" WHERE "reportId" = id)`;
    return Prisma.join([...checks.map(testOf), isSelected], " AND ");
  });
  return Prisma.join(alternatives, " OR ", "(", ")");
}

const costOf = (checks: Check[]): number =>
  checks.reduce(
    (sum, check) =>
      sum + ("words" in check ? 1 : costOf(check.anyOf.flatMap((one) => one.checks)) + check.anyOf.length),
    0,
  );

async function passing(db: Database, checks: Check[], ids: number[]): Promise<Set<number>> {
  if (ids.length === 0) return new Set();
  // Appending nothing unpacks the text once, and not once for each phrase.
  const rows = await runIndexed<{ id: number }>(
    db,
    Prisma.sql`
      SELECT id FROM (
        SELECT "reportId" AS id, words || '' AS words FROM "SearchText" WHERE "reportId" = ANY(${ids}::int[]) OFFSET 0
      ) texts WHERE ${Prisma.join(checks.map(testOf), " AND ")}`,
  );
  return new Set(rows.map(({ id }) => id));
}

/** Checks candidates until its allowance is spent. What is in `verdicts` already costs nothing, and it adds to them. */
export function phraseSieve(db: Database, checks: Check[], verdicts: Map<number, boolean>): Sieve<Candidate> {
  let reports: number = SEARCH_LIMITS.checkedReports;
  let characters: number = SEARCH_LIMITS.checkedCharacters;
  return async (candidates) => {
    const affordable: number[] = [];
    for (const { id, textLength } of candidates.filter((candidate) => !verdicts.has(candidate.id))) {
      if (reports <= 0 || characters <= 0) break;
      affordable.push(id);
      reports -= 1;
      characters -= textLength * Math.ceil(costOf(checks) / 4);
    }
    const passed = await passing(db, checks, affordable);
    for (const id of affordable) verdicts.set(id, passed.has(id));
    const answers = candidates.map(({ id }) => verdicts.get(id));
    const firstUnknown = answers.indexOf(undefined);
    return answers.slice(0, firstUnknown < 0 ? undefined : firstUnknown).map(Boolean);
  };
}
