import type { Reader } from "@/lib/db/client";

/** A shorter pause is the same visit, so that reloading the queue does not empty it. */
const PAUSE_MS = 60 * 60 * 1000;

/** When the person's previous visit to the queue ended, or null during their first. */
export async function lastVisit(db: Reader, userId: string, now = new Date()): Promise<Date | null> {
  const { queueSeenAt, queueSince } = await db.user.findUniqueOrThrow({ where: { id: userId } });
  return queueSeenAt && now.getTime() - queueSeenAt.getTime() > PAUSE_MS ? queueSeenAt : queueSince;
}

export async function recordVisit(db: Reader, userId: string, now = new Date()): Promise<void> {
  const queueSince = await lastVisit(db, userId, now);
  await db.user.update({ where: { id: userId }, data: { queueSince, queueSeenAt: now } });
}
