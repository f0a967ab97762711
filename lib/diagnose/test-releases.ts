import { needsAssertions } from "@/lib/reproduce";
import { crashed, mayHaveSkippedAssertion } from "@/lib/runs";
import type { Toolchain } from "@/lib/sandbox";
import type { Repeated } from "./repeat-crash";
import type { Trial } from "./runner";

const UNCHECKED = "No crash, but only a build with assertions checks for this one.";

/** The input on each release. One that does not crash is asked twice, since a crash may depend on chance. */
export async function testReleases(repeated: Repeated, releases: Toolchain[]): Promise<Trial[]> {
  const { runner, compile, crashes } = repeated;
  const trials = await Promise.all(
    releases.map(async (toolchain) => {
      if (toolchain === repeated.toolchain) return repeated.trial;
      const first = await runner.run(toolchain, compile, crashes);
      if (first.outcome !== "no-crash") return first;
      const second = await runner.run(toolchain, compile, crashes);
      return crashed(second) ? second : first;
    }),
  );
  if (!crashes.some(needsAssertions)) return trials;
  const runs = trials.map((trial) => ({ ...trial, hasAssertions: trial.toolchain.hasAssertions }));
  return runs.map((trial) =>
    mayHaveSkippedAssertion(trial, runs) ? { ...trial, outcome: "cannot-tell", reason: UNCHECKED } : trial,
  );
}
