import type { DiagnosisRun } from "@/lib/contract/diagnosis";
import type { DiagnosisFindings } from "@/lib/contract/findings";
import { toShellCommand } from "@/lib/reproduce";
import type { Toolchain } from "@/lib/sandbox";
import { hashText } from "@/lib/signature";
import { findExactStep, findNewWarnings } from "./exact-command";
import { byVersion, type Toolchains } from "./find-toolchains";
import { investigate } from "./investigate";
import { type Repeated, repeatCrash } from "./repeat-crash";
import type { Runner, Trial } from "./runner";
import { testReleases } from "./test-releases";
import type { CrashCase } from "./types";

export type Diagnosed = {
  repeated: Repeated;
  releases: Trial[];
  findings: DiagnosisFindings;
  notes: string[];
};

/** Finds a crash's stage, its releases and the ways round it. */
export async function examine(repeated: Repeated, toolchains: Toolchain[]): Promise<Diagnosed> {
  const exactStep = await findExactStep(repeated);
  const tested = testReleases(repeated, toolchains.toSorted(byVersion));
  const [releases, findings] = await Promise.all([tested, investigate(repeated, exactStep, tested)]);
  const notes = exactStep ? await findNewWarnings(repeated, exactStep, releases) : [];
  return { repeated, releases, findings, notes };
}

/** Repeats a crash and examines it, or says why it cannot be repeated. */
export async function diagnose(
  runner: Runner,
  toolchains: Toolchains,
  found: CrashCase,
): Promise<Diagnosed | { problems: string[] }> {
  const repetition = await repeatCrash(runner, toolchains, found);
  return "problems" in repetition ? repetition : examine(repetition.repeated, repetition.releases);
}

export function toDiagnosisRun({ toolchain, steps, outcome, reason, diagnostic }: Trial): DiagnosisRun {
  const { name, version, hasAssertions, digest } = toolchain;
  const command = toShellCommand(steps);
  const id = hashText(`${digest} ${command}`);
  const ranAt = new Date().toISOString();
  return { id, toolchain: name, version, hasAssertions, outcome, reason, command, ranAt, diagnostic };
}
