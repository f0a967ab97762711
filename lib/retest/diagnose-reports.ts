import pLimit from "p-limit";
import type { DiagnosisFindings } from "@/lib/contract/findings";
import type { Database } from "@/lib/db/client";
import { storableJson } from "@/lib/db/storable";
import { writeLocked } from "@/lib/db/write-locked";
import { compileOfPlan, examine, repeatedBy, Runner } from "@/lib/diagnose";
import { deriveUnread } from "@/lib/ingest/derive-unread";
import { settle } from "@/lib/ingest/settle";
import { markUnread } from "@/lib/ingest/unread";
import { slugOf } from "@/lib/model/keys";
import { expectedOfReport, reproducerId } from "@/lib/runs";
import { loadAnalyses } from "@/lib/store/load-analyses";
import { loadRunSummary } from "@/lib/store/load-runs";
import type { RetestOptions } from "./retest";
import { wantedRuns } from "./wanted-runs";

export type DiagnosedReport = { report: string; run: string; version: string; findings: DiagnosisFindings };

type Options = Pick<RetestOptions, "sandbox" | "toolchains" | "jobs" | "again"> & {
  /** `isNew` is false for findings that were already kept. */
  onDiagnosed(found: DiagnosedReport, isNew: boolean): void;
};

async function diagnoseReport(db: Database, runner: Runner, key: string, options: Options): Promise<void> {
  const slug = slugOf(key);
  const crashing = (await loadRunSummary(db, slug)).runs.filter(({ outcome }) => outcome === "same-crash");
  const report = crashing.length > 0 && (await loadAnalyses(db, [slug])).get(slug);
  if (!report) return;
  const wanted = wantedRuns(report, options.toolchains);
  // The newest release that crashes is the one that most readers have.
  const run = crashing.findLast(({ id }) => wanted.some((one) => one.id === id));
  const chosen = wanted.find(({ id }) => id === run?.id);
  if (!run || !chosen) return;
  const tested = { report: key, run: run.id, version: run.version };
  if (run.findings && !options.again)
    return options.onDiagnosed({ ...tested, findings: run.findings }, false);

  const { plan, toolchain } = chosen;
  const { crashes } = expectedOfReport(report, plan);
  const compile = compileOfPlan(plan);
  const trial = await runner.run(toolchain, compile, crashes);
  if (trial.outcome !== "same-crash") return;
  const releases = wanted.flatMap((one) => (reproducerId(one.plan) === run.reproducer ? one.toolchain : []));
  const { findings } = await examine(repeatedBy(runner, compile, crashes, trial), releases);
  await writeLocked(db, async (tx) => {
    await tx.$executeRaw`UPDATE "Run" SET findings = ${storableJson(findings)}::jsonb WHERE slug = ${slug} AND id = ${run.id}`;
    await markUnread(tx, [slug]);
  });
  options.onDiagnosed({ ...tested, findings }, true);
}

/** Finds the stage, the pass at fault and the ways round for reports that a run reproduces, and keeps them with it. */
export async function diagnoseReports(db: Database, keys: string[], options: Options): Promise<void> {
  const runner = new Runner(options.sandbox, options.jobs);
  await pLimit(options.jobs).map(keys, (key) => diagnoseReport(db, runner, key, options));
  await deriveUnread(db);
  await settle(db);
}
