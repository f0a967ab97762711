import { Readable } from "node:stream";
import type { LookupJson } from "@/lib/contract/match";
import { CrashdexError } from "@/lib/model/errors";
import { groupBy } from "@/lib/model/group-by";
import type { Log, ReadLog } from "../read-logs";

/** Looks up the crashes of a log that follow the first `skip`. */
export type AskAboutLog = (log: ReadLog, skip?: number) => Promise<LookupJson>;

/** The lookups of two parts of one long log, as one. A crash that both show is counted together. */
function joinLookups(earlier: LookupJson | null, later: LookupJson): LookupJson {
  if (!earlier) return later;
  const repeats = groupBy([...earlier.crashes, ...later.crashes], (crash) =>
    JSON.stringify([
      crash.identity,
      crash.signature,
      crash.pass,
      crash.version,
      crash.revision,
      crash.novelty,
    ]),
  );
  const crashes = [...repeats.values()].flatMap((same) =>
    same.slice(0, 1).map((crash) => ({ ...crash, count: same.reduce((sum, { count }) => sum + count, 0) })),
  );
  return { ...later, crashes };
}

/** One lookup takes only so many crashes, so a log with more is asked about again. */
async function askAboutAll(ask: AskAboutLog, log: ReadLog): Promise<LookupJson> {
  let all = await ask(log);
  for (let skip = all.crashes.length; all.crashesCut > 0;) {
    const next = await ask(log, skip);
    if (next.crashesCut >= all.crashesCut)
      throw new CrashdexError(
        "unavailable",
        `${log.file} has more crashes than the server takes. Upgrade it.`,
      );
    skip += next.crashes.length;
    all = joinLookups(all, next);
  }
  return all;
}

type LookedUpLog = { file: string } & ({ lookup: LookupJson; isContinued?: boolean } | { problem: string });

/** One lookup for each log, in order and however long it is, and the problems of those that could not be read. */
export async function* lookUpLogs(
  logs: AsyncIterable<Log>,
  ask: AskAboutLog,
  concurrency: number,
): AsyncIterable<LookedUpLog> {
  const lookUpPart = async (log: Log): Promise<LookedUpLog> =>
    "problem" in log ? log : { ...log, lookup: await askAboutAll(ask, log) };
  const parts: AsyncIterable<LookedUpLog> = Readable.from(logs).map(lookUpPart, { concurrency });
  let earlierParts: LookupJson | null = null;
  for await (const part of parts) {
    if ("problem" in part) {
      yield part;
      continue;
    }
    const lookup: LookupJson = joinLookups(earlierParts, part.lookup);
    earlierParts = part.isContinued ? lookup : null;
    if (!part.isContinued) yield { file: part.file, lookup };
  }
}
