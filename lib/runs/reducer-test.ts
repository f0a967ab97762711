import { quote } from "shlex";
import type { ExpectedCrash } from "./expected-crash";
import { CLOCK_TO_CPU } from "./isolation";
import { outputRules } from "./output-rules";
import { shellJudge } from "./shell-judge";
import { shellSteps } from "./shell-steps";

export type ReducerTest = {
  /** What a run of `commands` printed on this very build, with the environment that the reducer will have. */
  expected: ExpectedCrash;
  /** Each reads the standard output of the one before it. */
  commands: string[][];
  /** The name by which the commands read the file that is reduced. */
  input: string;
  /** A pattern, for `grep -E`, of a line that the crash must print too. */
  mustPrint?: string;
  /** Commands that must succeed too, such as a compile that shows the code to be valid. */
  mustPass?: string[][];
  /** For one command. */
  cpuSeconds: number;
};

/**
 * A script that exits with 0 only if an attempt gives the expected crash. It takes the attempt as its argument, as
 * llvm-reduce gives it, or from the current folder, as cvise does. It makes no sandbox: the reducer runs in one.
 * It runs thousands of times, so it starts few programs, and asks the judge only whether this is the crash.
 */
export function reducerTest(test: ReducerTest): string {
  const { expected, commands, input, mustPrint, mustPass = [], cpuSeconds } = test;
  const timed = (argv: string[]): string =>
    `timeout -s KILL ${cpuSeconds * CLOCK_TO_CPU} ${argv.map((word) => (word === input ? '"$attempt"' : quote(word))).join(" ")}`;
  const atALimit = outputRules(expected).limits.map(({ pattern }) => pattern.source);
  const conditions = [
    ...(mustPrint ? [`line ${quote(mustPrint)}`] : []),
    ...["is_this_crash", "has_crashed $status"],
    `{ ! line ${quote(atALimit.join("|"))} || is_within_limits $status; }`,
    ...mustPass.map((argv) => `${timed(argv)} </dev/null >/dev/null 2>&1`),
  ];
  return `#!/bin/sh
input=${quote(input)}
attempt=\${1:-$input}
log=$attempt.log
trap 'rm -f "$attempt".*' EXIT
ulimit -t ${cpuSeconds}
${shellJudge(expected, { isExact: true })}
{
  ${shellSteps(commands.map(timed), "$attempt")}
} 2>"$log" && exit 1
status=$?
${conditions.join(" &&\n  ")} || exit 1
`;
}
