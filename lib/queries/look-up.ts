import {
  DEFAULT_MATCH_LIMIT,
  LOG_TOO_LARGE,
  type LookupJson,
  type MatchedCrashJson,
  type MatchRequest,
} from "@/lib/contract/match";
import { readCrashes } from "@/lib/crash";
import type { Database } from "@/lib/db/client";
import { profileOf } from "@/lib/match";
import { CrashdexError } from "@/lib/model/errors";
import { LIMITS } from "@/lib/model/limits";
import { signCrash, type Signed, toCrashJson } from "@/lib/signature";
import { answerForBuild } from "./answer-for-build";
import { getCoverage } from "./get-coverage";
import { matchProfile } from "./matching/match-profile";

/** Bounds the work that one paste can ask for. */
const MOST_CRASHES = 20;

async function lookUpCrash(db: Database, crash: Signed, request: MatchRequest): Promise<MatchedCrashJson> {
  const matches = await matchProfile(db, profileOf(crash, null), request.limit ?? DEFAULT_MATCH_LIMIT);
  const [match] = matches;
  const answer =
    match && match.verdict !== "related"
      ? await answerForBuild(db, { match, build: crash.build, stated: request.build || undefined })
      : null;
  return { ...toCrashJson(crash), matches, answer, ...(request.detail && { detail: crash }) };
}

/** Reads the crashes in a log, and finds the reports of each. Nothing is stored. */
export async function lookUp(db: Database, request: MatchRequest): Promise<LookupJson> {
  if (Buffer.byteLength(request.text) > LIMITS.pasteBytes) {
    throw new CrashdexError("too-large", LOG_TOO_LARGE);
  }
  const found = readCrashes(request.text);
  const crashes: MatchedCrashJson[] = [];
  for (const crash of found.slice(0, MOST_CRASHES)) {
    crashes.push(await lookUpCrash(db, { ...crash, signature: signCrash(crash) }, request));
  }
  return { file: null, crashes, crashesCut: found.length - crashes.length, coverage: await getCoverage(db) };
}
