import type { BucketState, RecordRequest, Upstream } from "@/lib/contract/buckets";
import type { LookupJson, MatchedCrashJson } from "@/lib/contract/match";
import { type Database, Prisma } from "@/lib/db/client";
import { storable } from "@/lib/db/storable";
import { writeLocked } from "@/lib/db/write-locked";
import { hasBroadIdentity } from "@/lib/match";
import type { Signed } from "@/lib/signature";
import {
  addCounts,
  type BucketRow,
  buildName,
  type Counts,
  joinBuilds,
  namesOf,
  stateOf,
  WITHOUT_TEXTS,
} from "./bucket";
import { signAgain } from "./keep-current";
import { lookUpInDetail, reportsStamp, upstreamOf } from "./upstream";

/** Of a longer log, or one with several crashes, only the lines of the crash are kept. */
const LONGEST_WHOLE_LOG = 50_000;

type Sighting = Pick<RecordRequest, "name" | "build" | "input"> & {
  crash: Signed;
  count: number;
  log: string;
  upstream: Upstream | null;
  matchedWith: string;
};

/** A sighting adds to its bucket and has no row of its own, so a crash takes the same room however often it comes. */
export function storeSighting(db: Database, sighting: Sighting): Promise<BucketRow> {
  const { name, crash, count, input, upstream, matchedWith } = sighting;
  const names = namesOf(crash);
  return writeLocked(db, async (tx) => {
    const known = await tx.bucket.findFirst({ where: { identity: names.identity }, omit: { log: true } });
    const now = new Date();
    // An assertion with many fixed reports may match another each night, and that is no news.
    const outlives =
      upstream?.buildHasFix && (!known?.outlived || (upstream.isSure && upstream.report !== known.outlived));
    const isSmallest = input && input.base64.length < (known?.input?.length ?? Infinity);
    const example = { ...names, log: storable(sighting.log) };
    const data = {
      counts: addCounts((known?.counts ?? {}) as Counts, { [name]: count }),
      lastSeen: now,
      builds: joinBuilds([storable(sighting.build || buildName(crash.build)), ...(known?.builds ?? [])]),
      ...{ upstream: upstream ?? Prisma.DbNull, matchedWith, matchedAt: now },
      ...(outlives && { outlived: upstream.report, newIn: name }),
      // The log has the command that crashes on this input.
      ...(isSmallest && { ...example, input: input.base64, inputName: storable(input.name) }),
    };
    return known
      ? tx.bucket.update({ where: { id: known.id }, data, omit: WITHOUT_TEXTS })
      : tx.bucket.create({ data: { ...example, firstSeen: now, newIn: name, ...data }, omit: WITHOUT_TEXTS });
  });
}

/** Looks a log up as ever, and counts its crashes. What the team has seen before is no longer `new`. */
export async function recordLog(db: Database, request: RecordRequest): Promise<LookupJson> {
  const { name, text, limit, build, startsRun } = request;
  const matchedWith = await reportsStamp(db);
  const lookup = await lookUpInDetail(db, { text, limit, build });
  await signAgain(db);
  if (startsRun) await db.bucket.updateMany({ where: { newIn: name }, data: { newIn: null } });

  // With several crashes in a log, nothing says which of them the input is for.
  const isSole = new Set(lookup.crashes.map(({ identity }) => identity)).size === 1;
  const crashes: (MatchedCrashJson & { bucket: { id: string; state: BucketState; seenBefore: boolean } })[] =
    [];
  for (const found of lookup.crashes) {
    const { detail: crash, ...shown } = found;
    const known = await db.bucket.findFirst({
      where: { identity: namesOf(crash).identity },
      select: { filedAs: true },
    });
    const bucket = await storeSighting(db, {
      ...{ name, build, crash, count: found.count, matchedWith },
      log: isSole && text.length <= LONGEST_WHOLE_LOG ? text : crash.log,
      input: isSole ? request.input : undefined,
      upstream: await upstreamOf(db, found, { filedAs: known?.filedAs ?? null, stated: build }),
    });
    const state = stateOf(bucket, name);
    const seenBefore =
      state !== "new" && (bucket.newIn !== name || bucket.isIgnored || bucket.filedAs !== null);
    const isUnsure = seenBefore
      ? found.novelty !== "known" && hasBroadIdentity(crash)
      : found.novelty === "likely";
    const novelty = state === "new" ? "new" : isUnsure ? "likely" : "known";
    crashes.push({ ...shown, novelty, bucket: { id: bucket.id, state, seenBefore } });
  }
  return { ...lookup, crashes };
}
