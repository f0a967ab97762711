import { type Database, Prisma } from "@/lib/db/client";
import type { Bucket } from "@/lib/db/generated/client";
import { writeLocked } from "@/lib/db/write-locked";
import { readPaste } from "@/lib/match";
import { lookUp } from "@/lib/queries/look-up";
import { RULES_VERSION, type Signed } from "@/lib/signature";
import { addCounts, buildName, type Counts, joinBuilds, namesOf } from "./bucket";
import { keysOf, showsNothing } from "./find-bucket";
import { type LookedUp, reportsStamp, upstreamOf } from "./upstream";

/** The crash that a stored log is kept for: only one with a single crash is stored whole. Null if today's rules find none. */
export function crashIn({ log }: Pick<Bucket, "log">): Signed | null {
  return readPaste(log).crashes[0]?.crash ?? null;
}

/** What one bucket takes from another that newer rules call the same crash. */
function absorb(kept: Bucket, other: Bucket): Prisma.BucketUpdateInput {
  const [earlier, later] = kept.lastSeen < other.lastSeen ? [kept, other] : [other, kept];
  const { log, input, inputName } =
    (other.input?.length ?? Infinity) < (kept.input?.length ?? Infinity) ? other : kept;
  return {
    ...{ log, input, inputName },
    counts: addCounts(kept.counts as Counts, other.counts as Counts),
    firstSeen: kept.firstSeen < other.firstSeen ? kept.firstSeen : other.firstSeen,
    lastSeen: later.lastSeen,
    builds: joinBuilds([...later.builds, ...earlier.builds]),
    seenAt: other.seenAt && kept.seenAt,
    diagnosis: kept.diagnosis ?? other.diagnosis ?? Prisma.DbNull,
    outlived: later.outlived ?? earlier.outlived,
    isIgnored: kept.isIgnored || other.isIgnored,
    filedAs: kept.filedAs ?? other.filedAs,
  };
}

/** Reads the logs of buckets that older rules named, so that the next sighting of each crash finds its bucket. */
export async function signAgain(db: Database): Promise<void> {
  const isOld = { rulesVersion: { lt: RULES_VERSION } };
  for (const { id } of await db.bucket.findMany({
    where: isOld,
    select: { id: true },
    orderBy: { firstSeen: "asc" },
  })) {
    const old = await db.bucket.findUnique({ where: { id } });
    const crash = old && crashIn(old);
    // A log's name is not stored, so the keys that were made from one cannot be made again.
    const keepsKeys = crash && showsNothing(crash) && !old.input && old.aliases.length > 0;
    const read = crash && { ...namesOf(crash), ...(!keepsKeys && (await keysOf(db, crash, old.input))) };
    await writeLocked(db, async (tx) => {
      const bucket = await tx.bucket.findFirst({ where: { id, ...isOld } });
      if (!bucket) return;
      const names = { identity: bucket.identity, rulesVersion: RULES_VERSION, ...read };
      const twin = await tx.bucket.findFirst({
        where: { identity: names.identity, rulesVersion: RULES_VERSION },
      });
      await tx.bucket.update({
        where: { id: (twin ?? bucket).id },
        data: twin ? absorb(twin, bucket) : names,
      });
      if (twin) await tx.bucket.delete({ where: { id } });
    });
  }
}

/** Matches one bucket with today's reports, as if its latest build had just crashed again. */
async function matchAgain(db: Database, id: string, matchedWith: string): Promise<void> {
  const bucket = await db.bucket.findUnique({ where: { id }, omit: { input: true } });
  if (!bucket) return;
  const own = crashIn(bucket);
  // The log says more of its own build than the build's name does.
  const stated = bucket.builds.slice(0, 1).find((name) => !own || name !== buildName(own.build));
  const [crash] = (await lookUp(db, { text: bucket.log, limit: 1, build: stated, detail: true })).crashes;
  const { filedAs, lastSeen } = bucket;
  const found = crash && {
    upstream: (await upstreamOf(db, crash as LookedUp, { filedAs, stated })) ?? Prisma.DbNull,
  };
  // A sighting or a maintainer's change meanwhile knows better.
  await db.bucket.updateMany({
    where: { id, filedAs, lastSeen },
    data: { ...found, matchedWith, matchedAt: new Date() },
  });
}

/** Matches the buckets that reports have changed under, the longest waiting first. Returns how many time did not allow. */
export async function matchStale(
  db: Database,
  where: Prisma.BucketWhereInput,
  allowedMs: number,
): Promise<number> {
  const deadline = Date.now() + allowedMs;
  const stamp = await reportsStamp(db);
  const stale = await db.bucket.findMany({
    where: { ...where, isIgnored: false, OR: [{ matchedWith: null }, { matchedWith: { not: stamp } }] },
    select: { id: true },
    orderBy: { matchedAt: "asc" },
  });
  for (const [done, { id }] of stale.entries()) {
    if (done > 0 && Date.now() > deadline) return stale.length - done;
    await matchAgain(db, id, stamp);
  }
  return 0;
}
