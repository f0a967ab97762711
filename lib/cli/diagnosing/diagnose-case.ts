import path from "node:path";
import type { DiagnosisJson } from "@/lib/contract/diagnosis";
import type { Crash } from "@/lib/crash";
import {
  countLines,
  type CrashCase,
  diagnose,
  type Diagnosed,
  inputOf,
  isRelease,
  NO_FINDINGS,
  reduce,
  type Repeated,
  type Runner,
  standAlone,
  toDiagnosisRun,
  type Toolchains,
} from "@/lib/diagnose";
import { toShellCommand } from "@/lib/reproduce";
import { crashed } from "@/lib/runs";
import { type Signed, toCrashJson, withSignature } from "@/lib/signature";
import { progress } from "../output";
import type { Learned } from "./look-up-again";
import { openIndex } from "./open-index";
import { writeFolder } from "./write-folder";

export type CaseOptions = {
  runner: Runner;
  toolchains: Toolchains;
  /** Set for `--reduce`. Gives the signal that ends this crash's reduction. */
  startReducing: (() => AbortSignal) | null;
  /** Gives the folder for this crash's files, if they are wanted. */
  folderFor: ((name: string) => string) | null;
};

/** `reduced` is the crash from the smallest input that was found. */
export type CaseResult = { diagnosis: DiagnosisJson; crash: Signed; reduced: Repeated | null };

/** The input as one file if it is to be written, and reduced if that was asked for. */
async function smallestInput(
  { repeated, findings, releases }: Diagnosed,
  name: string,
  { startReducing, folderFor }: CaseOptions,
): Promise<{ alone: Repeated | null; reduced: Repeated | null; notes: string[] }> {
  if (!folderFor) return { alone: null, reduced: null, notes: [] };
  const alone = await standAlone(repeated);
  if (!alone)
    return { alone, reduced: null, notes: ["No single file gave the crash, so nothing was written."] };
  if (!startReducing) return { alone, reduced: null, notes: [] };
  const { best, notes } = await reduce(alone, findings, releases, {
    searchPath: process.env.PATH ?? "",
    signal: startReducing(),
    onProgress: (text) => progress(`${name}: ${text}`),
  });
  return { alone, reduced: best, notes };
}

async function findReports(
  { report }: CrashCase,
  crash: Crash,
  learned?: Learned,
): Promise<Pick<DiagnosisJson, "matches" | "answer">> {
  const db = await openIndex();
  if (!db) return { matches: [], answer: null };
  const { answerOfReport, lookUpAgain } = await import("./look-up-again");
  const found = await lookUpAgain(db, crash, learned);
  const answer = report ? await answerOfReport(db, report, crash) : found?.answer;
  return { matches: found?.matches ?? [], answer: answer ?? null };
}

/** A crash that did not happen here is still looked up by its log. `notes` say why it did not. */
async function unrepeatedResult(found: CrashCase, logged: Crash, notes: string[]): Promise<CaseResult> {
  const crash = withSignature(logged);
  const diagnosis: DiagnosisJson = {
    crash: toCrashJson(crash),
    source: found.source,
    repeated: null,
    ...NO_FINDINGS,
    runs: [],
    reduced: null,
    ...(await findReports(found, crash)),
    notes,
  };
  return { diagnosis, crash, reduced: null };
}

async function repeatedResult(
  found: CrashCase,
  shown: Crash,
  diagnosed: Diagnosed,
  options: CaseOptions,
): Promise<CaseResult> {
  const { repeated, releases, findings } = diagnosed;
  const { version } = repeated.toolchain;
  // A backtrace need not show which tool printed it.
  const crash = withSignature({ ...shown, tool: shown.tool ?? repeated.compile.steps.at(-1)?.tool ?? null });
  const { alone, reduced, notes } = await smallestInput(diagnosed, found.name, options);
  notes.unshift(...diagnosed.notes);
  const { vendor, version: logged } = shown.build;
  if (logged && !isRelease(version, logged))
    notes.unshift(
      `The log is from ${vendor ? `${vendor}'s ` : ""}${logged}, which this machine lacks. Flags were tested on ${version}.`,
    );
  const runs = releases.map(toDiagnosisRun);
  const reports = await findReports(found, crash, {
    runs,
    passAtFault: findings.passAtFault,
    checked: releases.flatMap((run) => (run.toolchain.hasAssertions && crashed(run) && run.crash) || []),
    reduced: reduced && {
      text: inputOf(reduced.compile).toString(),
      language: path.extname(reduced.compile.input).slice(1),
    },
    version: found.crashes.length === 0 ? version : null,
  });
  const diagnosis: DiagnosisJson = {
    crash: toCrashJson(crash),
    source: found.source,
    repeated: { input: repeated.compile.description, version },
    ...findings,
    runs,
    reduced: reduced && {
      files: [],
      command: toShellCommand(reduced.compile.steps),
      lines: countLines(inputOf(reduced.compile)),
    },
    ...reports,
    notes,
  };
  const written = reduced ?? alone;
  if (written && options.folderFor) {
    const folder = options.folderFor(found.name);
    const files = await writeFolder(folder, written, withSignature(written.trial.crash ?? crash), diagnosis);
    if (diagnosis.reduced) diagnosis.reduced.files = files;
    const warning = reduced
      ? "A reduced input may still hold your names and strings, so read it before you file it."
      : "The input is not reduced, and is your own source code. Use --reduce before you publish it.";
    notes.push(`Wrote the input, repro.sh and report.md to ${folder}. ${warning}`);
    const tool = written.compile.steps.at(-1)?.tool ?? "";
    const program = written.toolchain.programs[tool];
    if (program) notes.push(`repro.sh takes ${tool} from your PATH. The one that crashed is ${program}.`);
  }
  return { diagnosis, crash, reduced };
}

/** Gives only `problems` if there is no crash to speak of: no log showed one, and none happened here. */
export async function diagnoseCase(
  found: CrashCase,
  options: CaseOptions,
): Promise<CaseResult | { problems: string[] }> {
  progress(`${found.name}: testing releases and flags`);
  const result = await diagnose(options.runner, options.toolchains, found);
  const [logged] = found.crashes;
  if ("problems" in result) return logged ? unrepeatedResult(found, logged, result.problems) : result;
  const shown = logged ?? result.repeated.crashes[0];
  return shown ? repeatedResult(found, shown, result, options) : { problems: [] };
}
