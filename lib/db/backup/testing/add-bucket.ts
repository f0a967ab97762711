import type { Database } from "../../client";

/** A bucket's row, with `text` in each column that holds a team's words. */
export async function addBucket(db: Database, text: string) {
  const [words, now] = [{ log: text, identity: text, signature: text, title: text }, new Date()];
  await db.bucket.create({ data: { ...words, rulesVersion: 0, counts: {}, firstSeen: now, lastSeen: now } });
}
