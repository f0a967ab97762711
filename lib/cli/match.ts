import { Command, InvalidArgumentError, Option } from "commander";
import {
  DEFAULT_MATCH_LIMIT,
  MAX_MATCH_LIMIT,
  type LookupJson,
  type MatchRequest,
  type Novelty,
} from "@/lib/contract/match";
import { isSource } from "./inputs-beside";
import { joinLookups } from "./join-lookups";
import { askServer, parseServer } from "./matching/ask-server";
import { printCoverage, printLookup, printTally } from "./matching/print-matches";
import { Tally } from "./matching/tally";
import { printJson, progress, warn } from "./output";
import { parseRepo } from "./parse-repo";
import { isBatch, type ReadLog, readLogs } from "./read-logs";
import { parseRecordName, startRecording } from "./record";

const SOME_INPUT_FAILED = 1;
const FAIL_ON_MET = 3;

const FAILING: Record<string, Novelty[]> = { new: ["new"], unsure: ["new", "likely"] };

type Options = {
  limit: number;
  build?: string;
  server?: URL;
  ask?: string;
  record?: string;
  failOn?: string;
  json?: boolean;
};
type LookUp = (request: MatchRequest) => Promise<LookupJson>;
type Ask = (log: ReadLog) => Promise<LookupJson>;

function parseLimit(text: string): number {
  if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= MAX_MATCH_LIMIT) return Number(text);
  throw new InvalidArgumentError(`Give a number from 1 to ${MAX_MATCH_LIMIT}.`);
}

/** With a server, the local database is neither opened nor created. */
async function connect(server: URL | undefined): Promise<LookUp> {
  if (server) return askServer.bind(null, server);
  const [{ openDatabase }, { lookUp }] = await Promise.all([
    import("./open-database"),
    import("@/lib/queries/look-up"),
  ]);
  return lookUp.bind(null, await openDatabase());
}

/** How each log is looked up under these options. */
async function askerFor({ limit, build, server, ask, record }: Options): Promise<Ask> {
  if (record) return startRecording(record, { limit, build, server });
  const lookUp = ask ? await (await import("./asking-github")).askingGithub(ask) : await connect(server);
  return ({ text }) => lookUp({ text, limit, build });
}

async function match(paths: string[], options: Options): Promise<void> {
  const { failOn, json } = options;
  const ask = await askerFor(options);
  const asTable = !json && isBatch(paths);
  const tally = new Tally();
  const logs = { read: 0, clean: 0 };
  let coverage: LookupJson["coverage"] | undefined;
  let earlierParts: LookupJson | null = null;
  const fail = (file: string, problem: string): void => {
    warn(`${file}: ${problem}`);
    process.exitCode = SOME_INPUT_FAILED;
  };

  for await (const log of readLogs(paths)) {
    if ("problem" in log) {
      fail(log.file, log.problem);
      continue;
    }
    const lookup: LookupJson = joinLookups(earlierParts, await ask(log));
    earlierParts = log.isContinued ? lookup : null;
    // An input that lies beside the logs is not one of them.
    if (log.isContinued || (asTable && lookup.crashes.length === 0 && isSource(log.file))) continue;
    if (json) printJson({ ...lookup, file: log.file });
    else if (!asTable) printLookup(log.file, lookup);
    if (lookup.crashesCut > 0)
      fail(
        log.file,
        `Only the first ${lookup.crashes.length} crashes were looked up; ${lookup.crashesCut} more follow. Split the log.`,
      );
    for (const crash of lookup.crashes) tally.add(log.file, crash);
    if (lookup.crashes.length === 0) logs.clean++;
    coverage = lookup.coverage;
    progress(`Logs looked up: ${++logs.read}`);
  }

  progress("");
  const novelties = tally.rows().map(({ crash }) => crash.novelty);
  if (asTable) printTally(tally.rows(), logs);
  if (!json && coverage && novelties.includes("new")) printCoverage(coverage);
  if (failOn && novelties.some((novelty) => FAILING[failOn]?.includes(novelty)))
    process.exitCode = FAIL_ON_MET;
}

export const command = new Command("match")
  .description("find the reports of the crashes in logs; a folder gives one row for each distinct crash")
  .argument("<path...>", "logs of any size, folders, .gz, .zip and .tar.gz, or - for standard input")
  .option("--limit <n>", "matches for each crash", parseLimit, DEFAULT_MATCH_LIMIT)
  .option(
    "--build <version>",
    "what crashed: a version, tag, commit, --version line, or a date for main on that day",
  )
  .option("--server <url>", "ask this Crashdex instead of the local database", parseServer)
  .addOption(
    new Option("--ask <owner/repo>", "search GitHub first, with the crash's message and a few function names")
      .argParser(parseRepo)
      .conflicts(["server", "record"]),
  )
  .option(
    "--record <name>",
    "remember the crashes in buckets, and call only unseen ones new",
    parseRecordName,
  )
  .addOption(
    new Option(
      "--fail-on <what>",
      "exit with 3 on a new crash, or on any that is not surely a duplicate",
    ).choices(Object.keys(FAILING)),
  )
  .option("--json", "print a line of JSON for each log")
  .action(match);
