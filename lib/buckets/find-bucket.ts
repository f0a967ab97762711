import type { LookupJson, MatchRequest } from "@/lib/contract/match";
import type { Database, Reader } from "@/lib/db/client";
import type { Bucket } from "@/lib/db/generated/client";
import { identitiesOf } from "@/lib/match";
import { hashText, type Signed } from "@/lib/signature";
import { type BucketRow, toTeamRecord, WITHOUT_TEXTS } from "./bucket";
import type { LookedUp } from "./upstream";

export type BucketKeys = Pick<Bucket, "identity" | "aliases">;

/** A driver may say only that a compiler died. The log's name is then all that stands for the input. */
export const showsNothing = ({ message, frames, source }: Signed): boolean =>
  !message && !source && frames.length === 0;

/** What a crash's bucket is found by. `input` is the file that it crashed on, in base64. */
export async function keysOf(db: Reader, crash: Signed, input?: string | null): Promise<BucketKeys> {
  // Reports may show that a signature which looks specific has had different fixes.
  const broadReport = await db.report.findFirst({
    where: { signatureHash: crash.signature.hash, broadReason: { not: null } },
    select: { id: true },
  });
  const known = { isBroad: broadReport !== null, inputHash: input ? hashText(input) : undefined };
  const [identity = "", ...aliases] = identitiesOf(crash, known).map(hashText);
  return { identity, aliases };
}

/**
 * The bucket with this identity, or else one whose logs showed more or less of the same crash. A log that would fit
 * several buckets joins none, and a bucket that would fit several crashes is taken by none.
 */
export async function findBucketByKeys(
  db: Reader,
  { identity, aliases }: BucketKeys,
): Promise<BucketRow | null> {
  const omit = WITHOUT_TEXTS;
  const same = await db.bucket.findFirst({ where: { identity }, omit });
  if (same) return same;
  const fuller = await db.bucket.findMany({ where: { aliases: { has: identity } }, omit, take: 2 });
  if (fuller.length > 0) return fuller.length === 1 ? (fuller[0] ?? null) : null;
  for (const alias of aliases) {
    const near = await db.bucket.findMany({
      where: { OR: [{ identity: alias }, { aliases: { has: alias } }] },
      omit,
      take: 2,
    });
    const [barer] = near;
    if (barer) return near.length === 1 && barer.identity === alias ? barer : null;
  }
  return null;
}

/** The bucket that this crash would be counted in, if there is one. */
export async function findBucketOf(db: Reader, crash: Signed, input?: string): Promise<BucketRow | null> {
  return findBucketByKeys(db, await keysOf(db, crash, input));
}

/** A lookup for someone who is signed in: each crash that the team has recorded also names its bucket. */
export async function lookUpWithBuckets<Lookup extends LookupJson>(
  db: Database,
  request: MatchRequest,
  lookUp: (request: MatchRequest) => Promise<Lookup>,
): Promise<Lookup> {
  const lookup = await lookUp({ ...request, detail: true });
  const crashes: LookupJson["crashes"] = [];
  for (const { detail, ...crash } of lookup.crashes as LookedUp[]) {
    const bucket = await findBucketOf(db, detail);
    crashes.push({
      ...crash,
      ...(request.detail && { detail }),
      ...(bucket && { bucket: toTeamRecord(bucket, true) }),
    });
  }
  return { ...lookup, crashes };
}
