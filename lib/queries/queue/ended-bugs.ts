import type { Reader } from "@/lib/db/client";
import { type Pair, slugsOf } from "../pairs/compare-pairs";

/** A report that was closed as a duplicate says nothing of its bug's end. */
export const hasEnded = ({ state, status }: { state: string | null; status: string }): boolean =>
  status === "fixed" || (state === "closed" && status !== "duplicate");

/** The pairs of which one bug has ended, so that a like crash from another input is more often a new one. */
export async function findEnded<T extends Pair>(db: Reader, pairs: T[]): Promise<Set<T>> {
  const reports = await db.report.findMany({
    where: { slug: { in: slugsOf(pairs) } },
    select: { slug: true, state: true, status: true },
  });
  const ended = new Set(reports.filter(hasEnded).map(({ slug }) => slug));
  return new Set(pairs.filter((pair) => slugsOf([pair]).some((slug) => ended.has(slug))));
}
