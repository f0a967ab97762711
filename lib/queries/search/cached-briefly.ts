import type { Database } from "@/lib/db/client";

/** An answer is kept this many times as long as it took, so a small database is never seen stale. */
const KEPT_FOR = 100;
const QUICK_MS = 150;
const LONGEST_MS = 60_000;

/** Shares a slow answer between requests, for a minute at most. */
export function cachedBriefly<Answer>(
  compute: (db: Database) => Promise<Answer>,
): (db: Database) => Promise<Answer> {
  const kept = new WeakMap<Database, { answer: Promise<Answer>; until: number }>();
  return async (db) => {
    const started = Date.now();
    const known = kept.get(db);
    if (known && started < known.until) return known.answer;
    const entry = { answer: compute(db), until: Infinity };
    kept.set(db, entry);
    try {
      const answer = await entry.answer;
      entry.until = Date.now() + Math.min((Date.now() - started - QUICK_MS) * KEPT_FOR, LONGEST_MS);
      return answer;
    } catch (error) {
      kept.delete(db);
      throw error;
    }
  };
}
