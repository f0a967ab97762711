import {
  DEFAULT_MATCH_LIMIT,
  LOG_TOO_LARGE,
  type LookupJson,
  type MatchedCrashJson,
  type MatchRequest,
} from "@/lib/contract/match";
import type { Database } from "@/lib/db/client";
import { nameCrash, type Paste, type PastedCrash, readPaste } from "@/lib/match";
import { CrashdexError } from "@/lib/model/errors";
import { LIMITS } from "@/lib/model/limits";
import { toCrashJson } from "@/lib/signature";
import { answerForBuild } from "./answer-for-build";
import { getCoverage } from "./get-coverage";
import { matchProfile } from "./matching/match-profile";

type Options = Omit<MatchRequest, "text">;

const NOVELTIES = { duplicate: "known", likely: "likely", related: "new" } as const;

async function lookUpCrash(
  db: Database,
  { crash, profile, count }: PastedCrash,
  options: Options,
): Promise<MatchedCrashJson> {
  const matches = await matchProfile(db, profile, options.limit ?? DEFAULT_MATCH_LIMIT);
  const [match] = matches;
  const answer =
    match && match.verdict !== "related"
      ? await answerForBuild(db, { match, build: crash.build, stated: options.build || undefined })
      : null;
  return {
    ...toCrashJson(crash),
    ...nameCrash(crash),
    count,
    novelty: answer?.outcome === "has-fix" ? "new" : NOVELTIES[match?.verdict ?? "related"],
    matches,
    answer,
    doubt: answer ? null : { headline: match ? "No confident match. Closest:" : "No match.", fixes: [] },
    advice: [],
    ...(options.detail && { detail: crash }),
  };
}

async function lookUpPaste(db: Database, paste: Paste, options: Options): Promise<LookupJson> {
  const crashes: MatchedCrashJson[] = [];
  for (const crash of paste.crashes) crashes.push(await lookUpCrash(db, crash, options));
  return { file: null, crashes, crashesCut: paste.crashesCut, coverage: await getCoverage(db) };
}

/** Reads the crashes in a log, and finds the reports of each. Nothing is stored. */
export async function lookUp(db: Database, request: MatchRequest): Promise<LookupJson> {
  if (Buffer.byteLength(request.text) > LIMITS.pasteBytes) {
    throw new CrashdexError("too-large", LOG_TOO_LARGE);
  }
  return lookUpPaste(db, readPaste(request.text), request);
}
