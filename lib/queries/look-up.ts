import {
  DEFAULT_MATCH_LIMIT,
  LOG_TOO_LARGE,
  type LookupJson,
  type MatchedCrashJson,
  type MatchRequest,
  NOVELTY_OF,
} from "@/lib/contract/match";
import type { Database } from "@/lib/db/client";
import {
  describePasted,
  type Paste,
  type PastedCrash,
  readPasteJob,
  type TestedRun,
  wordDoubt,
} from "@/lib/match";
import { CrashdexError } from "@/lib/model/errors";
import { LIMITS } from "@/lib/model/limits";
import { runJob } from "@/lib/workers/run-job";
import { answerForBuild } from "./answer-for-build";
import { getCoverage } from "./get-coverage";
import { chooseAnsweringMatch } from "./matching/choose-answering-match";
import { currentMemory, type LookupMemory } from "./matching/lookup-memory";
import { rankReports, toMatchJson } from "./matching/match-profile";

/** `runs` is what the input that crashed does on each toolchain, where the asker has tried it. */
type Options = Omit<MatchRequest, "text"> & { runs?: TestedRun[] };

async function lookUpCrash(
  db: Database,
  memory: LookupMemory,
  pasted: PastedCrash,
  options: Options,
): Promise<MatchedCrashJson> {
  const { crash, profile } = pasted;
  const crashed = { ...crash, stated: options.build };
  const limit = options.limit ?? DEFAULT_MATCH_LIMIT;
  const matches = await rankReports(db, profile, limit, { crashed, runs: options.runs, memory });
  const chosen = await chooseAnsweringMatch(db, matches);
  const match = chosen && { report: chosen.report, verdict: chosen.verdictIgnoringFix };
  const answer = match && (await answerForBuild(db, { match, ...crashed }, memory));
  return {
    ...describePasted(pasted),
    novelty: answer?.outcome === "has-fix" ? "new" : NOVELTY_OF[matches[0]?.verdict ?? "related"],
    matches: matches.slice(0, limit).map(toMatchJson),
    answer,
    doubt: answer ? null : wordDoubt(profile, matches),
    ...(options.detail && { detail: crash }),
  };
}

/**
 * Reads the crashes in a log, and finds the reports of each. Nothing is stored.
 * `read` is for a caller that has already read them.
 */
export async function lookUp(
  db: Database,
  request: Options & { text: string },
  read?: Paste,
): Promise<LookupJson> {
  if (Buffer.byteLength(request.text) > LIMITS.pasteBytes) {
    throw new CrashdexError("too-large", LOG_TOO_LARGE);
  }
  const { text, skip } = request;
  const paste = read ?? (await runJob("readPaste", readPasteJob, { text, skip }, text.length));
  const memory = await currentMemory(db);
  const crashes: MatchedCrashJson[] = [];
  for (const crash of paste.crashes) crashes.push(await lookUpCrash(db, memory, crash, request));
  return {
    file: null,
    crashes,
    crashesCut: paste.crashesCut,
    coverage: await memory.once("coverage", () => getCoverage(db)),
  };
}
