import { diagnosingOf, type Invocation } from "@/lib/compilers";
import type { DiagnosisFindings } from "@/lib/contract/findings";
import { findPass, NO_PASS } from "./find-pass";
import { findStage, findValidity } from "./find-stage";
import { findWorkarounds } from "./find-workarounds";
import type { Repeated } from "./repeat-crash";
import type { Trial } from "./runner";
import { soleStep } from "./types";

export const NO_FINDINGS: DiagnosisFindings = {
  stage: null,
  isValid: null,
  ...NO_PASS,
  workarounds: [],
  removals: [],
};

/** The stage, the pass at fault and the ways round a crash. `releases` are the input's runs on each toolchain. */
export async function investigate(
  repeated: Repeated,
  exactStep: Invocation | null,
  releases: Promise<Trial[]>,
): Promise<DiagnosisFindings> {
  const step = soleStep(repeated.compile);
  const row = step && diagnosingOf(step.tool);
  if (!step || !row) return NO_FINDINGS;

  const stage = await findStage(repeated, step, row);
  const isInFrontEnd = stage === "front-end";
  const pass = isInFrontEnd ? NO_PASS : await findPass(repeated, step, row);
  // Only code that the front end accepts gets any further.
  const isValid = stage && !isInFrontEnd ? true : await findValidity(repeated, step, row, await releases);
  const waysRound = await findWorkarounds(repeated, exactStep ?? step, row, { stage, ...pass });
  return { stage, isValid, ...pass, ...waysRound };
}
