import { Prisma } from "@/lib/db/client";
import { anchored, type Condition, type Query } from "@/lib/search";

export type Selection = Pick<Query, "conditions" | "ranges">;

export function documentMatches(conditions: Condition[]): Prisma.Sql {
  if (conditions.length === 0) return Prisma.sql`true`;
  return Prisma.sql`document @@ ${anchored(conditions)}::tsquery`;
}

export function withinRanges(ranges: Query["ranges"]): Prisma.Sql {
  const tests = ranges.map(({ field, from, to, negated }) => {
    const column = Prisma.raw(field === "created" ? `"byCreated"` : `"byClosed"`);
    return Prisma.sql`${Prisma.raw(negated ? "NOT" : "")} (${column} >= ${from} AND ${column} < ${to})`;
  });
  return tests.length > 0 ? Prisma.join(tests, " AND ") : Prisma.sql`true`;
}

/** The selected entries, for `runIndexed`. OFFSET 0 keeps the planner from starting at any index but the terms'. */
export function selectedEntries({ conditions, ranges }: Selection): Prisma.Sql {
  const fence = Prisma.raw(conditions.length > 0 ? "OFFSET 0" : "");
  return Prisma.sql`(
    SELECT * FROM (SELECT * FROM "SearchEntry" WHERE ${documentMatches(conditions)} ${fence}) found
    WHERE ${withinRanges(ranges)})`;
}

export const everyMatch = (selection: Selection): Prisma.Sql =>
  Prisma.sql`SELECT * FROM ${selectedEntries(selection)} selected`;

/** Null for a query with words. Those seldom come twice, so counting all that they find would not pay. */
export function filtersAlone({ conditions, ranges, checks, phrases }: Query): Selection | null {
  return checks.length + phrases.length === 0 ? { conditions: conditions.toSorted(), ranges } : null;
}
