import { existsSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { Command, InvalidArgumentError } from "commander";
import { casesFromCommand, Runner, Toolchains } from "@/lib/diagnose";
import { CrashdexError } from "@/lib/model/errors";
import { safeName } from "@/lib/reproduce";
import { DEFAULT_LIMITS } from "@/lib/runs";
import { openSandbox, type RunLimits } from "@/lib/sandbox";
import { settings } from "@/lib/settings";
import { type CaseOptions, diagnoseCase } from "./diagnosing/diagnose-case";
import { openIndex } from "./diagnosing/open-index";
import { printDiagnosis } from "./diagnosing/print-diagnosis";
import { readCases } from "./diagnosing/read-cases";
import type { ReadCase } from "./diagnosing/stored-case";
import { requireEmpty } from "./diagnosing/write-folder";
import { printJson, progress, warn } from "./output";
import { withRunOptions } from "./run-options";

type Options = RunLimits & {
  jobs: number;
  reduce?: boolean;
  minutes: number;
  out?: string;
  record?: string | true;
  json?: boolean;
};

const DEFAULT_MINUTES = 5;

function parseMinutes(text: string): number {
  if (Number(text) > 0 && Number(text) <= 1_440) return Number(text);
  throw new InvalidArgumentError("Give a number of minutes, up to 1440.");
}

async function listCases(words: string[]): Promise<ReadCase[]> {
  // Commander drops the `--`, and gives what follows it as the last words.
  const dashes = process.argv.indexOf("--");
  const typed = dashes < 0 ? [] : process.argv.slice(dashes + 1);
  const cases: ReadCase[] = [];
  for (const target of words.slice(0, words.length - typed.length))
    for await (const found of readCases(target)) cases.push(found);
  return typed.length > 0 ? [...cases, ...casesFromCommand(typed, process.cwd())] : cases;
}

/** With several crashes, each gets a folder of its own, named after its source. */
function foldersUnder(out: string | undefined, isSole: boolean): (name: string) => string {
  let root = out;
  return (name) => {
    root ??= mkdtempSync(path.join(tmpdir(), "crashdex-"));
    if (isSole) return root;
    const wanted = path.join(root, safeName(name) || "crash");
    let folder = wanted;
    for (let number = 2; existsSync(folder); number++) folder = `${wanted}-${number}`;
    return folder;
  };
}

/** The first Ctrl-C during a reduction ends it and those after it, and keeps their best so far. */
function reductionTimer(minutes: number): () => AbortSignal {
  const interrupted = new AbortController();
  let isListening = false;
  return () => {
    if (!isListening) process.once("SIGINT", () => interrupted.abort());
    isListening = true;
    const ended = new AbortController();
    setTimeout(() => ended.abort(), minutes * 60_000).unref();
    return AbortSignal.any([interrupted.signal, ended.signal]);
  };
}

function fail(lines: string[]): void {
  lines.forEach(warn);
  process.exitCode = 1;
}

async function diagnoseAll(words: string[], options: Options): Promise<void> {
  const { jobs, reduce, minutes, out, record, json } = options;
  const cases = await listCases(words);
  if (record === true && cases.some((found) => "compiles" in found && !found.bucket))
    throw new CrashdexError(
      "invalid-input",
      "--record needs a name, such as nightly, for a crash with no bucket.",
    );
  const sandbox = await openSandbox({ ...DEFAULT_LIMITS, ...options });
  const search = { dataFolder: settings().CRASHDEX_DATA, searchPath: process.env.PATH ?? "" };
  const caseOptions: CaseOptions = {
    runner: new Runner(sandbox, jobs),
    toolchains: new Toolchains({ sandbox, ...search, onBroken: (problem) => warn(`Skipped: ${problem}`) }),
    startReducing: reduce ? reductionTimer(minutes) : null,
    folderFor: out || reduce ? foldersUnder(out, cases.length === 1) : null,
  };

  for (const found of cases) {
    if ("problem" in found) {
      fail([found.problem]);
      continue;
    }
    const result = await diagnoseCase(found, caseOptions);
    progress("");
    if ("problems" in result) {
      fail([`${found.name}: no crash was seen.`, ...result.problems.map((problem) => `  ${problem}`)]);
      continue;
    }
    const { diagnosis } = result;
    if (!diagnosis.repeated || (reduce && !diagnosis.reduced)) process.exitCode = 1;
    if (record && diagnosis.repeated) {
      const { recordDiagnosis } = await import("./diagnosing/record-diagnosis");
      diagnosis.notes.push(
        await recordDiagnosis(result, found.bucket ? { id: found.bucket } : { name: String(record) }),
      );
    }
    if (json) printJson(diagnosis);
    else printDiagnosis(found.name, diagnosis, (await openIndex()) !== null);
  }
}

async function run(words: string[], options: Options): Promise<void> {
  if (options.out) requireEmpty(options.out);
  // The database takes a second or two to start, which the runs need not wait for.
  const opening = openIndex(options.record !== undefined).catch(() => undefined);
  // One that opened after the command had ended would never be closed, and keep the process alive.
  await diagnoseAll(words, options).finally(() => opening);
}

export const command = withRunOptions(
  new Command("diagnose")
    .description("Repeat a crash, find the releases and flags that avoid it, and reduce its input")
    .argument(
      "<target...>",
      "a build log, a script or reproducer that the compiler left, a report's key, a bucket's id, or -- COMMAND…",
    )
    .option("--reduce", "make the input as small as it can be")
    .option("--minutes <n>", "how long to reduce each crash", parseMinutes, DEFAULT_MINUTES)
    .option("--out <dir>", "write the input, repro.sh and a report to file into this new folder")
    .option("--record [name]", "add the result to the crash's bucket, under this name if it has none")
    .option("--json", "print a line of JSON for each crash"),
).action(run);
