import type { RunOutcome } from "@/lib/contract/run";

type Run = { outcome: RunOutcome; hasAssertions: boolean };

/**
 * Whether a run that did not crash may only have skipped the assertion that failed elsewhere. It says more once its
 * input has crashed another build without assertions.
 */
export function mayHaveSkippedAssertion(run: Run, runsOfItsInput: Run[]): boolean {
  const crashesWithout = runsOfItsInput.some(
    (other) => other.outcome === "same-crash" && !other.hasAssertions,
  );
  return run.outcome === "no-crash" && !run.hasAssertions && !crashesWithout;
}
