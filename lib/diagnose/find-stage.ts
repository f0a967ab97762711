import type { Diagnosing, Invocation } from "@/lib/compilers";
import type { Stage } from "@/lib/contract/findings";
import { crashed, sourceErrorIn } from "@/lib/runs";
import { byVersion } from "./find-toolchains";
import type { Repeated } from "./repeat-crash";
import { compiled, type Trial } from "./runner";
import { placeOf, tryStep } from "./vary";

/** The first stage at which stopping does not avoid the crash. */
export async function findStage(
  repeated: Repeated,
  step: Invocation,
  row: Diagnosing,
): Promise<Stage | null> {
  for (const probe of row.stages(step, placeOf(repeated))) {
    const trial = probe.step && (await tryStep(repeated, probe.step));
    if (!trial || crashed(trial)) return probe.stage;
    if (!compiled(trial)) return null;
  }
  return null;
}

/**
 * Whether the code is valid. The newest release that gets to the end knows the language best. An older one's error
 * shows nothing, since the code may use what came later.
 */
export async function findValidity(
  repeated: Repeated,
  step: Invocation,
  row: Diagnosing,
  releases: Trial[],
): Promise<boolean | null> {
  const check = row.check(step);
  if (!check) return null;
  const isNewer = ({ toolchain }: Trial): boolean => byVersion(toolchain, repeated.toolchain) > 0;
  const newest = releases.findLast((trial) => isNewer(trial) && trial.outcome === "no-crash");
  if (newest && compiled(newest)) return true;
  if (newest && sourceErrorIn(newest.output, step.tool)) return false;
  const own = await tryStep(repeated, check);
  if (compiled(own)) return true;
  if (sourceErrorIn(own.output, step.tool)) return false;
  return releases.some(compiled) ? true : null;
}
