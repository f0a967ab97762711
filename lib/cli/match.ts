import { Command, InvalidArgumentError, Option } from "commander";
import { DEFAULT_MATCH_LIMIT, type LookupJson, lookupSchema, MAX_MATCH_LIMIT } from "@/lib/contract/match";
import { isSource } from "./inputs-beside";
import { callServer, parseServer } from "./matching/ask-server";
import { isNew } from "./matching/bucket-store";
import { exportOption } from "./matching/export-option";
import { type AskAboutLog, lookUpLogs } from "./matching/look-up-logs";
import { lookingUpOnce, type LookUp } from "./matching/look-up-once";
import { printCoverage, printLookup, printRun, printStillNew } from "./matching/print-matches";
import { Tally } from "./matching/tally";
import { type RunResult, summarizeRun } from "./matching/word-run";
import { writeRunMarkdown } from "./matching/write-markdown";
import { print, printJson, progress, progressBar, warn } from "./output";
import { parseRepo } from "./parse-repo";
import { isBatch, readLogs } from "./read-logs";
import { parseRecordName, startRecording } from "./record";
import { startDatabase } from "./start-database";

const SOME_INPUT_FAILED = 1;
const FAIL_ON_MET = 3;

/** The database has its own process, so it can answer for one log while the next is read and ranked. */
const LOCAL_LOOKUPS_AT_ONCE = 6;

type Options = {
  limit: number;
  build?: string;
  server?: URL;
  ask?: string;
  record?: string;
  failOn?: string;
  json?: boolean;
  export?: "markdown";
};

function parseLimit(text: string): number {
  if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= MAX_MATCH_LIMIT) return Number(text);
  throw new InvalidArgumentError(`Give a number from 1 to ${MAX_MATCH_LIMIT}.`);
}

/** With a server, the local database is neither opened nor created. */
async function connect({ server, ask }: Options): Promise<LookUp> {
  if (server) {
    const askServer: LookUp = (json) => callServer(server, { path: "api/v1/match", json }, lookupSchema);
    return lookingUpOnce(askServer, { findsBuckets: true });
  }
  const [db, { lookUp }, { lookUpWithBuckets }] = await Promise.all([
    import("./open-database").then(({ openDatabase }) => openDatabase()),
    import("@/lib/queries/look-up"),
    import("@/lib/buckets/find-bucket"),
  ]);
  const inReports = ask
    ? await (await import("./asking-github")).askingGithub(db, ask)
    : lookingUpOnce((request, read) => lookUp(db, request, read));
  const hasBuckets = (await db.bucket.findFirst({ select: { id: true } })) !== null;
  return hasBuckets ? (request) => lookUpWithBuckets(db, request, inReports) : inReports;
}

async function startLookingUp(options: Options): Promise<AskAboutLog> {
  const lookUp = await connect(options);
  return ({ text }, skip) => lookUp({ text, limit: options.limit, build: options.build, skip });
}

async function match(paths: string[], options: Options): Promise<void> {
  const { failOn, json, record } = options;
  if (!options.server) startDatabase({ isBrief: paths.length === 1 && !isBatch(paths) && !options.ask });
  const recording = record === undefined ? null : await startRecording(record, options);
  const ask = recording?.ask ?? (await startLookingUp(options));
  const form = json ? "json" : (options.export ?? (isBatch(paths) ? "table" : "details"));
  const tally = new Tally(options.build);
  const logs = { read: 0, clean: 0 };
  const problems: RunResult["problems"] = [];
  let coverage: LookupJson["coverage"] | undefined;
  // A server or GitHub is spared, and buckets must count the logs in order.
  const atOnce = options.server || options.ask || recording ? 1 : LOCAL_LOOKUPS_AT_ONCE;

  for await (const found of lookUpLogs(readLogs(paths, progressBar("Looking up")), ask, atOnce)) {
    const { file } = found;
    if ("problem" in found) {
      warn(`${file}: ${found.problem}`);
      problems.push(found);
      process.exitCode = SOME_INPUT_FAILED;
      continue;
    }
    const { crashes } = found.lookup;
    if (form === "json") printJson({ ...found.lookup, file });
    else if (form === "details") printLookup(file, found.lookup);
    // An input that lies beside the logs is not one of them.
    if (crashes.length === 0 && isSource(file)) continue;
    for (const crash of crashes) tally.add(file, crash);
    logs.read++;
    if (crashes.length === 0) logs.clean++;
    coverage = found.lookup.coverage;
  }
  progress("");

  const run = { rows: tally.rows(), logs, problems, absent: (await recording?.listAbsent()) ?? [] };
  const isLeftToDo = run.rows.some(({ crash }) => crash.novelty !== "known") || run.absent.some(isNew);
  if (failOn && isLeftToDo) process.exitCode = FAIL_ON_MET;

  if (form === "markdown") return print(writeRunMarkdown(run));
  if (form === "json") return void (run.absent.some(isNew) && warn(summarizeRun(run)));
  if (form === "table") printRun(run);
  else printStillNew(run);
  if (coverage && run.rows.some(({ crash }) => crash.novelty === "new")) printCoverage(coverage);
  if (record && isLeftToDo)
    print("A bucket stays new until it is filed, ignored or marked as seen: see `crashdex buckets --help`.");
}

export const command = new Command("match")
  .description("find the reports of the crashes in logs; a folder gives one row for each distinct crash")
  .argument("<path...>", "logs of any size, folders, .gz, .zip and .tar.gz, or - for standard input")
  .option("--limit <n>", "matches for each crash", parseLimit, DEFAULT_MATCH_LIMIT)
  .option(
    "--build <version>",
    "what crashed: a version, tag, commit, --version line, or a date for main on that day",
  )
  .option("--server <url>", "ask this Crashdex instead, with any token in CRASHDEX_TOKEN", parseServer)
  .addOption(
    new Option("--ask <owner/repo>", "search GitHub first, with the crash's message and a few function names")
      .argParser(parseRepo)
      .conflicts(["server", "record"]),
  )
  .option(
    "--record <name>",
    "count the crashes in buckets, which stay new until a person deals with them",
    parseRecordName,
  )
  .addOption(
    new Option(
      "--fail-on <what>",
      "exit with 3 unless every crash is surely known or dealt with (both choices do this)",
    ).choices(["new", "unsure"]),
  )
  .option("--json", "print a line of JSON for each log")
  .addOption(exportOption())
  .action(match);
