import { readThreadFacts } from "@/lib/claims";
import { compilerOfProject, diagnosingOf } from "@/lib/compilers";
import { readCrashes } from "@/lib/crash";
import type { Reader } from "@/lib/db/client";
import type { Report } from "@/lib/db/generated/client";
import { sameRef } from "@/lib/history";
import { groupBy } from "@/lib/model/group-by";
import { slugOf } from "@/lib/model/keys";
import { bugOf, findingOf, type FixStatus } from "@/lib/releases";
import { explorerLink, planRun, readInvocations, toShellCommand } from "@/lib/reproduce";
import { filesId, reproducerId, sourceErrorIn, type StoredRun } from "@/lib/runs";
import { type Analysis, signCrash } from "@/lib/signature";
import { loadFixStatuses } from "@/lib/store/load-fix-statuses";
import { publicVersion } from "@/lib/store/public-copies";
import { type ConfirmingRun, type Reproduction, wordConfirmation } from "@/lib/wording";
import { rejectionIn, type RunWithOutput } from "../run-errors";
import { loadReadable } from "./load-readable";

const isCrash = ({ outcome }: StoredRun): boolean => outcome === "same-crash";
const isClearCrash = (run: StoredRun): boolean => isCrash(run) && run.isClear !== false;

/** The runs of the reproducer that gives the reported crash most often, and of those the one with the shortest command. */
function bestSeries({ runs }: FixStatus["runs"]): StoredRun[] {
  const lead = (a: StoredRun[], b: StoredRun[], counts: typeof isCrash): number =>
    b.filter(counts).length - a.filter(counts).length;
  const series = [...groupBy(runs, ({ reproducer }) => reproducer).values()];
  const length = ([run]: StoredRun[]): number => run?.command.length ?? 0;
  return (
    series.sort((a, b) => lead(a, b, isClearCrash) || lead(a, b, isCrash) || length(a) - length(b))[0] ?? []
  );
}

async function withOutputs(db: Reader, slug: string, runs: StoredRun[]): Promise<RunWithOutput[]> {
  const rows = await db.run.findMany({
    where: { slug, id: { in: runs.map(({ id }) => id) } },
    select: { id: true, output: true, ending: true },
  });
  return runs.flatMap((run) => {
    const row = rows.find(({ id }) => id === run.id);
    return row ? { ...run, ...row, version: publicVersion(run.version) } : [];
  });
}

/** A release that refuses what a later one takes for valid code may lack a feature, so it shows no regression. */
function markRefusals(runs: RunWithOutput[], tool: string): ConfirmingRun[] {
  const firstCrash = runs.findIndex(isCrash);
  const isTakenForValid = runs.some((run) => isCrash(run) && !sourceErrorIn(run.output, tool));
  return runs.map((run, index) => ({
    ...run,
    isRefusal: isTakenForValid && index < firstCrash && run.outcome === "no-crash" && run.ending !== "exit 0",
  }));
}

/** The changes that the report's own thread blames, and that nothing has overruled. */
function causesOf({ thread }: Analysis, { key, witnesses }: FixStatus): string[] {
  const confirmed = witnesses.flatMap((witness) => (witness.key === key ? witness.causes : []));
  const blamed = readThreadFacts(thread).regression?.commits ?? [];
  return confirmed.flatMap(
    ({ ref, spellings }) =>
      blamed.find(({ value }) => [ref, ...spellings].some((one) => sameRef(one, value)))?.value ?? [],
  );
}

/** The report's status with only what the comment's readers may see. Null if its own runs may be private. */
async function loadReadableStatus(db: Reader, report: Report): Promise<FixStatus | null> {
  const { slug } = report;
  const status = (await loadFixStatuses(db, [slug])).get(slug);
  // The runs of a report that waits to be read again may be of a reproducer that has been replaced.
  if (!status?.runs.crashesOn.length || (await db.unread.count({ where: { slug } })) > 0) return null;
  const readable = await loadReadable(
    db,
    report,
    status.witnesses.map(({ key }) => slugOf(key)),
  );
  const whole = readable.flatMap((one) => (one.isWhole ? one.slug : []));
  const witnesses = status.witnesses.filter(({ key }) => whole.includes(slugOf(key)));
  return whole.includes(slug) ? { ...status, witnesses } : null;
}

/** What running a report's reproducer showed, with the labels that this bears out. Null if it never crashed. */
export async function loadReproduction(
  db: Reader,
  report: Report,
  analysis: Analysis,
): Promise<{ reproduction: Reproduction; labels: string[] } | null> {
  const status = await loadReadableStatus(db, report);
  if (!status) return null;
  const runs = await withOutputs(db, report.slug, bestSeries(status.runs));
  const tool = readInvocations(runs[0]?.command ?? "")[0]?.tool ?? "";
  const confirmation = wordConfirmation(findingOf(bugOf(status)), markRefusals(runs, tool));
  const crashing = runs.filter(isCrash);
  const shown =
    crashing.findLast((run) => run.hasAssertions) ?? crashing.findLast(isClearCrash) ?? crashing.at(-1);
  if (!confirmation || !shown) return null;

  const posted = analysis.reproducers
    .filter((reproducer) => shown.reproducer.startsWith(filesId(reproducer)))
    .map((reproducer) => ({ reproducer, plan: planRun(reproducer, analysis) }));
  // Newer rules may rebuild another command than the one that was run.
  const current = posted.find(({ plan }) => reproducerId(plan) === shown.reproducer);
  const { reproducer, plan } = current ?? posted[0] ?? {};
  const reported = plan?.crash;
  const [crash] = readCrashes(shown.output);
  const diagnosed = crashing.findLast(({ findings }) => findings);
  const findings = diagnosed?.findings;
  // Under a guessed command, an error may be the guess's fault.
  const rejection = plan?.isGuessed || findings?.isValid ? null : rejectionIn(runs, tool);
  const isValid = rejection ? false : (findings?.isValid ?? null);
  const { project } = compilerOfProject(report.project) ?? {};
  const { regression, sentences } = confirmation;
  return {
    reproduction: {
      sentences,
      commenter: reproducer?.post ? reproducer.author : null,
      // The run's own command also has the flags that keep the machine's settings out.
      command: current ? toShellCommand(current.plan.invocations) : shown.command,
      explorerUrl: plan ? explorerLink(plan) : null,
      printed: crash ? { version: shown.version, crash: { ...crash, signature: signCrash(crash) } } : null,
      uncheckedAssertion: reported?.kind === "assertion" && !shown.hasAssertions ? reported.message : null,
      rejection,
      diagnosis: findings ? { version: diagnosed.version, findings } : null,
      causes: causesOf(analysis, status),
    },
    // Only a compiler's own tracker is known to have these labels.
    labels: project
      ? [
          ...(isValid === null ? [] : (diagnosingOf(tool)?.labels({ stage: null, isValid }, tool) ?? [])),
          ...(regression && project.labelRegression ? [project.labelRegression(regression.line)] : []),
        ]
      : [],
  };
}
