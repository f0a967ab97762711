import type { RecordRequest, Upstream } from "@/lib/contract/buckets";
import type { LookupJson, MatchedCrashJson, MatchRequest } from "@/lib/contract/match";
import { type Database, Prisma } from "@/lib/db/client";
import { storable } from "@/lib/db/storable";
import { writeLocked } from "@/lib/db/write-locked";
import { lookUp } from "@/lib/queries/look-up";
import type { Signed } from "@/lib/signature";
import {
  addCounts,
  type BucketRow,
  buildName,
  type Counts,
  isDealtWith,
  joinBuilds,
  namesOf,
  toTeamRecord,
  WITHOUT_TEXTS,
} from "./bucket";
import { type BucketKeys, findBucketByKeys, keysOf, showsNothing } from "./find-bucket";
import { signAgain } from "./keep-current";
import { type LookedUp, reportsStamp, upstreamOf } from "./upstream";

/** Of a longer log, or one with several crashes, only the lines of the crash are kept. */
const LONGEST_WHOLE_LOG = 50_000;

type Sighting = Pick<RecordRequest, "name" | "build" | "input"> & {
  crash: Signed;
  keys: BucketKeys;
  count: number;
  log: string;
  upstream: Upstream | null;
  matchedWith: string;
};

/** A silent death's lines lack the command above them, which names the input. */
export const excerptOf = ({ log, command }: Signed): string =>
  command && !log.includes(command) ? `${command}\n${log}` : log;

/** Whether the sighting's log replaces the one that the bucket keeps. */
function isBetterExample(sighting: Sighting, known: BucketRow, keptInput: string | null): boolean {
  if (known.identity !== sighting.keys.identity) return sighting.keys.aliases.includes(known.identity);
  // A bucket is matched again by its log. With the least surely known one, it is new while any log fails a job.
  const [wasSure, isSure] = [known.upstream as Upstream | null, sighting.upstream].map(
    (one) => one?.isSure === true,
  );
  if (wasSure !== isSure) return !isSure;
  return sighting.input !== undefined && sighting.input.base64.length < (keptInput?.length ?? Infinity);
}

async function addToBucket(
  tx: Prisma.TransactionClient,
  known: BucketRow | null,
  sighting: Sighting,
): Promise<BucketRow> {
  const { name, crash, keys, count, input, upstream, matchedWith } = sighting;
  const now = new Date();
  // An assertion with many fixed reports may match another each night, and that is no news.
  const outlives =
    upstream?.buildHasFix && (!known?.outlived || (upstream.isSure && upstream.report !== known.outlived));
  const builds = joinBuilds([storable(sighting.build || buildName(crash.build)), ...(known?.builds ?? [])]);
  const tally = {
    counts: addCounts((known?.counts ?? {}) as Counts, { [name]: count }),
    ...{ builds, lastSeen: now },
    ...(outlives && { outlived: upstream.report, seenAt: null }),
  };
  const matched = { upstream: upstream ?? Prisma.DbNull, matchedWith, matchedAt: now };
  const example = {
    ...{ ...namesOf(crash), ...keys, log: storable(sighting.log) },
    ...(input && { input: input.base64, inputName: storable(input.name) }),
  };
  const omit = WITHOUT_TEXTS;
  if (!known) return tx.bucket.create({ data: { ...example, ...tally, ...matched, firstSeen: now }, omit });

  const where = { id: known.id };
  const kept = input && (await tx.bucket.findUnique({ where, select: { input: true } }));
  const isExample = isBetterExample(sighting, known, kept?.input ?? null);
  // A sure match of this log says nothing of the kept one, which is matched again at the next listing.
  const isSurer = !isExample && !outlives && upstream?.isSure && !(known.upstream as Upstream | null)?.isSure;
  const data = { ...tally, ...(isSurer ? { matchedWith: null } : matched), ...(isExample && example) };
  return tx.bucket.update({ where, data, omit });
}

/** A sighting only adds to its bucket's counts, so a crash takes the same room however often it comes. */
export function storeSighting(
  db: Database,
  sighting: Sighting,
): Promise<{ bucket: BucketRow; isFirst: boolean }> {
  return writeLocked(db, async (tx) => {
    const known = await findBucketByKeys(tx, sighting.keys);
    return { bucket: await addToBucket(tx, known, sighting), isFirst: known === null };
  });
}

/** Looks a log up, and counts its crashes. A crash whose bucket a person has dealt with is `known`. */
export async function recordLog(
  db: Database,
  { name, logName, input: given, ...request }: RecordRequest,
  lookUpLog: (request: MatchRequest) => Promise<LookupJson> = (asked) => lookUp(db, asked),
): Promise<LookupJson> {
  const { text, build, skip } = request;
  const matchedWith = await reportsStamp(db);
  const lookup = await lookUpLog({ ...request, detail: true });
  await signAgain(db);

  // With several crashes in a log, nothing says which of them the input is for.
  const isSole = !skip && new Set(lookup.crashes.map(({ identity }) => identity)).size === 1;
  const input = isSole ? given : undefined;
  const crashes: MatchedCrashJson[] = [];
  for (const found of lookup.crashes as LookedUp[]) {
    const { detail: crash, ...shown } = found;
    const keys = await keysOf(db, crash, input?.base64 ?? (showsNothing(crash) ? logName : undefined));
    const filedAs = (await findBucketByKeys(db, keys))?.filedAs ?? null;
    const { bucket, isFirst } = await storeSighting(db, {
      ...{ name, build, crash, keys, input, count: found.count, matchedWith },
      log: isSole && text.length <= LONGEST_WHOLE_LOG ? text : excerptOf(crash),
      upstream: await upstreamOf(db, found, { filedAs, stated: build }),
    });
    const record = toTeamRecord(bucket, !isFirst);
    const isBack = record.state === "new" && bucket.outlived !== null;
    const novelty = isDealtWith(bucket) ? "known" : isBack ? "new" : found.novelty;
    crashes.push({ ...shown, novelty, bucket: record });
  }
  return { ...lookup, crashes };
}
