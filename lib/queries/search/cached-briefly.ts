import { LRUCache } from "lru-cache";
import type { Database } from "@/lib/db/client";

/** Past a write, an answer is kept this many times as long as it took, unless the database is small. */
const KEPT_FOR = 100;
const FEW_REPORTS = 10_000;
const LONGEST_MS = 60_000;
const MOST_KEPT = 50;

type Kept<Answer> = { answer: Promise<Answer>; snapshot: string | undefined; until: number };

/** Shares a slow answer between requests until something is written, and in a large database for up to a minute more. */
export function cachedBriefly<Answer, Question extends unknown[] = []>(
  compute: (db: Database, ...question: Question) => Promise<Answer>,
): (db: Database, ...question: Question) => Promise<Answer> {
  const caches = new WeakMap<Database, LRUCache<string, Kept<Answer>>>();
  return async (db, ...question) => {
    const kept = caches.get(db) ?? new LRUCache<string, Kept<Answer>>({ max: MOST_KEPT });
    caches.set(db, kept);
    const key = JSON.stringify(question);
    // The snapshot names the finished transactions, so any write changes it.
    const [now] = await db.$queryRaw<{ snapshot: string; isLarge: boolean | null }[]>`
      SELECT pg_current_snapshot()::text AS snapshot, max(id) > ${FEW_REPORTS}::int AS "isLarge" FROM "Report"`;
    const started = Date.now();
    const known = kept.get(key);
    if (known && ((now?.isLarge && started < known.until) || known.snapshot === now?.snapshot))
      return known.answer;
    const entry = { answer: compute(db, ...question), snapshot: now?.snapshot, until: Infinity };
    kept.set(key, entry);
    try {
      const answer = await entry.answer;
      entry.until = Date.now() + Math.min((Date.now() - started) * KEPT_FOR, LONGEST_MS);
      return answer;
    } catch (error) {
      kept.delete(key);
      throw error;
    }
  };
}
