import { fileContent, type RunPlan } from "@/lib/reproduce";
import type { ExpectedCrash } from "@/lib/runs";
import type { Compile, CrashCase } from "../types";

export function compileOfPlan({ files, invocations, missing }: RunPlan): Compile {
  const names = files.map(({ name }) => name);
  const input = invocations[0]?.args.findLast((arg) => names.includes(arg)) ?? "";
  return {
    steps: invocations,
    input,
    files: files.map((file) => ({ name: file.name, bytes: fileContent(file) })),
    missing,
    description: `the report's ${input}`,
  };
}

/** `reproducers` are those that can be run, the most useful first. */
export function caseFromReport(
  key: string,
  reproducers: { plan: RunPlan; expected: ExpectedCrash }[],
): CrashCase {
  return {
    name: key,
    source: null,
    report: key,
    crashes: [...new Set(reproducers.flatMap(({ expected }) => expected.crashes))],
    program: null,
    compiles: reproducers.map(({ plan }) => compileOfPlan(plan)),
    obstacles: reproducers.length > 0 ? [] : ["The report has no reproducer that Crashdex can run."],
  };
}
