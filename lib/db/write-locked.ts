import type { Database, Transaction } from "./client";

const WRITE_LOCK = 0x63726478;
// Restoring a large backup is one transaction.
const PATIENCE_MS = 6 * 60 * 60_000;

/**
 * Runs `write` in a transaction that no other writer overlaps, in any process. On the embedded database
 * it holds up readers too, so keep it short, and use only `tx` inside it.
 */
export function writeLocked<T>(db: Database, write: (tx: Transaction) => Promise<T>): Promise<T> {
  return db.$transaction(
    async (tx) => {
      await tx.$executeRaw`SELECT pg_advisory_xact_lock(${WRITE_LOCK})`;
      return write(tx);
    },
    { maxWait: PATIENCE_MS, timeout: PATIENCE_MS },
  );
}

/** Whether another process is in the middle of a write. */
export async function isBeingWritten(db: Database): Promise<boolean> {
  const [lock] = await db.$queryRaw<
    { isFree: boolean }[]
  >`SELECT pg_try_advisory_xact_lock(${WRITE_LOCK}) AS "isFree"`;
  return !lock?.isFree;
}
