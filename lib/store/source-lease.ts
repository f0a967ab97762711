import { randomUUID } from "node:crypto";
import { readlinkSync } from "node:fs";
import { hostname } from "node:os";
import type { Database, Prisma } from "@/lib/db/client";
import type { Source } from "@/lib/db/generated/client";

// A row, because sessions of the embedded database share advisory locks and cannot hold a transaction open.
const LEASE_MS = 60_000;

/** The right to sync one source. Each write says whether the right is still held. */
type Lease = {
  source: Source;
  renew: (changes: Prisma.SourceUpdateManyMutationInput) => Promise<boolean>;
  release: (changes: Prisma.SourceUpdateManyMutationInput) => Promise<boolean>;
};

/** Where a process id means the same process. Containers can share a host name, but not a pid namespace. */
function machine(): string {
  try {
    return `${hostname()}/${readlinkSync("/proc/self/ns/pid")}`;
  } catch {
    return hostname();
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "ESRCH";
  }
}

/** A lease whose holder was killed on this machine is over at once. Elsewhere it has to run out. */
export function isLeased({ leaseHolder, leaseEndsAt }: Pick<Source, "leaseHolder" | "leaseEndsAt">): boolean {
  if (!leaseHolder || !leaseEndsAt || leaseEndsAt.getTime() < Date.now()) return false;
  const [, pid, ...place] = leaseHolder.split(" ");
  return place.join(" ") !== machine() || isRunning(Number(pid));
}

/** Null if another process is syncing the source, or it is gone. */
export async function takeLease(db: Database, id: number): Promise<Lease | null> {
  const seen = await db.source.findUnique({
    where: { id },
    select: { leaseHolder: true, leaseEndsAt: true },
  });
  if (!seen || isLeased(seen)) return null;
  const leaseHolder = `${randomUUID()} ${process.pid} ${machine()}`;
  const extended = (): { leaseEndsAt: Date } => ({ leaseEndsAt: new Date(Date.now() + LEASE_MS) });
  const [source] = await db.source.updateManyAndReturn({
    where: { id, ...seen },
    data: { leaseHolder, ...extended() },
  });
  if (!source) return null;
  const write = async (data: Prisma.SourceUpdateManyMutationInput): Promise<boolean> =>
    (await db.source.updateMany({ where: { id, leaseHolder }, data })).count === 1;
  return {
    source,
    renew: (changes) => write({ ...changes, ...extended() }),
    release: (changes) => write({ ...changes, leaseHolder: null, leaseEndsAt: null }),
  };
}
