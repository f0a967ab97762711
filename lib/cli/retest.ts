import { homedir } from "node:os";
import { Command } from "commander";
import type { Database } from "@/lib/db/client";
import { count } from "@/lib/model/count";
import { CrashdexError, messageOf } from "@/lib/model/errors";
import { exportReports } from "@/lib/queries/export-reports";
import { type DiagnosedReport, diagnoseReports } from "@/lib/retest/diagnose-reports";
import { retest } from "@/lib/retest/retest";
import { type RunSummary, toRunJson } from "@/lib/runs";
import {
  checkToolchain,
  findToolchain,
  inspectToolchain,
  openSandbox,
  registeredToolchains,
  type RunLimits,
  type Sandbox,
  type Toolchain,
} from "@/lib/sandbox";
import { settings } from "@/lib/settings";
import { findReportRow } from "@/lib/store/find-report-row";
import { OUTCOME_WORDS, wordFindings, wordRuns } from "@/lib/wording";
import { openDatabase } from "./open-database";
import { print, printJson, progress, warn } from "./output";
import { withRunOptions } from "./run-options";

type Options = RunLimits & {
  jobs: number;
  toolchain?: string[];
  again?: boolean;
  diagnose?: boolean;
  json?: boolean;
};

/** A toolchain that is broken, such as a nightly build that failed, does not stop the others. */
async function readyToolchains(sandbox: Sandbox, names: string[] | undefined): Promise<Toolchain[]> {
  const data = settings().CRASHDEX_DATA;
  const chosen = names?.map((name) => findToolchain(data, name)) ?? registeredToolchains(data);
  const ready: Toolchain[] = [];
  for (const { folder, name } of chosen) {
    try {
      const toolchain = await inspectToolchain(folder, name);
      await checkToolchain(sandbox, toolchain, [data, homedir()]);
      ready.push(toolchain);
    } catch (error) {
      warn(`Failed: ${name}: ${messageOf(error)}`);
      process.exitCode = 1;
    }
  }
  if (ready.length > 0) return ready;
  throw new CrashdexError("not-found", "No toolchain is ready. Add one with: crashdex toolchain add DIR");
}

/** All at the start, since runs change what a search finds. */
async function matchingKeys(db: Database, q: string): Promise<string[]> {
  const named = await findReportRow(db, q);
  if (named) return [named.key];
  const keys: string[] = [];
  for await (const page of await exportReports(db, { q })) keys.push(...page.map(({ key }) => key));
  return keys;
}

function printReport(report: string, summary: RunSummary, ranIds: Set<string>, json?: boolean): void {
  const runs = summary.runs.filter(({ id }) => ranIds.has(id));
  if (json) return runs.forEach((run) => printJson({ report, ...toRunJson(run) }));
  const outcomes = [...new Set(summary.releases.map(({ outcome }) => OUTCOME_WORDS[outcome]))].join(", ");
  const reason = summary.releases.at(-1)?.runs[0]?.reason ?? "";
  print(`${report}  ${wordRuns(summary) ?? `Not reproduced (${outcomes}). ${reason}`}`);
}

function printFindings({ findings, ...run }: DiagnosedReport, isNew: boolean, json?: boolean): void {
  if (!json) print(`${run.report}  ${wordFindings(findings, run.version).join(" ")}`);
  else if (isNew) printJson({ ...run, ...findings });
}

export const command: Command = withRunOptions(new Command("retest"))
  .description("Compile reports' reproducers on each toolchain, in a sandbox, to see which still crash")
  .argument("[query...]", "a search, or a report's key (default: every report)")
  .option("--toolchain <name>", "only this one; may be repeated", (name, names: string[] = []) => [
    ...names,
    name,
  ])
  .option("--again", "also repeat the runs that are already there, as after raising a limit")
  .option("--diagnose", "also find the stage, the pass at fault and the flags that avoid each crash")
  .option("--json", "print a line of JSON for each new run")
  // `-is:fixed` is part of the query.
  .allowUnknownOption()
  .action(async (words: string[], options: Options) => {
    const mistyped = words.find((word) => word.startsWith("--"));
    if (mistyped) command.error(`error: unknown option '${mistyped}'`);
    const sandbox = await openSandbox(options);
    const toolchains = await readyToolchains(sandbox, options.toolchain);
    const db = await openDatabase();
    const keys = await matchingKeys(db, words.join(" "));
    const { reports, runnable, ran, kept } = await retest(db, keys, {
      ...{ sandbox, toolchains, jobs: options.jobs, again: options.again },
      onProgress: (done) => progress(`Report ${done.reports} of ${keys.length}, ${count(done.ran, "run")}`),
      onReport: (key, summary, ranIds) => printReport(key, summary, ranIds, options.json),
    });
    warn(
      `${count(reports, "report")}, ${runnable} with a reproducer for these toolchains: ${count(ran, "new run")}, ${kept} done before.`,
    );
    if (!options.diagnose) return;
    await diagnoseReports(db, keys, {
      ...{ sandbox, toolchains, jobs: options.jobs, again: options.again },
      onDiagnosed: (found, isNew) => printFindings(found, isNew, options.json),
    });
  });
