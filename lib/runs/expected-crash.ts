import { type Invocation, withoutNewerFlags } from "@/lib/compilers";
import type { Crash } from "@/lib/crash";
import { isAboutACrash, needsAssertions, type PlannedReport, type RunPlan } from "@/lib/reproduce";

/** All that the judge and the written script know of what they look for. */
export type ExpectedCrash = {
  /** The crash, and then other logs of it. With none, any crash is taken for it. */
  crashes: Crash[];
  /** The command that is run. Its tools decide how the output is read. */
  steps: Invocation[];
  /** What the crashing command had and `steps` lack. A pass then shows nothing. */
  missing?: string[];
  /** Set where nobody said that the input crashes, so that any crash is another. */
  isUnreported?: boolean;
};

/** A reproducer is for the crash that was posted with it, or for the report's first. */
export function expectedOfReport(
  report: PlannedReport,
  { crash, invocations, missing }: RunPlan,
): ExpectedCrash {
  const crashes = crash ? [...new Set([crash, ...report.crashes.slice(0, 1)])] : [];
  return { crashes, steps: invocations, missing, isUnreported: !isAboutACrash(report) };
}

/** The flags that would have shown the crash, and that this version lacks. A pass says nothing of an assertion anyway. */
export function skippedChecks(
  { invocations, crash }: { invocations: Invocation[]; crash?: Crash | null },
  version: string,
): string[] {
  if (crash && needsAssertions(crash)) return [];
  return invocations.flatMap((step) =>
    step.args.filter((arg) => !withoutNewerFlags(step, version).includes(arg)),
  );
}
