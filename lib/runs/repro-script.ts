import { join, quote } from "shlex";
import { type Invocation, runningOf, underToolName } from "@/lib/compilers";
import { planNotes, type RunPlan, runsItsInput } from "@/lib/reproduce";
import { type ExpectedCrash, skippedChecks } from "./expected-crash";
import { APPARMOR_CURE, ISOLATION } from "./isolation";
import { shellJudge } from "./shell-judge";
import { shellSandbox } from "./shell-sandbox";
import { shellSteps } from "./shell-steps";

const NO_SANDBOX = `Cannot tell. The input may be anyone's, so it is compiled only in a sandbox, which takes Linux and bubblewrap 0.8 or later. ${APPARMOR_CURE}. To compile it with no sandbox, read the files and set NO_SANDBOX=1.`;
const RUNS_ITS_INPUT = "Cannot tell. This would run the reporter's program. Read it, then set RUN_INPUT=1.";

const MACHINES = ["x86_64", "aarch64"];

/** Sets `lead0` and so on to what `retest` puts before each step's own flags. */
function leadingFlags(steps: Invocation[]): string {
  const cases = MACHINES.flatMap((machine) => {
    const flags = steps.map((step) => runningOf(step.tool)?.leadingFlags?.(step, machine).join(" ") ?? "");
    const settings = flags.map((words, index) => `lead${index}=${quote(words)}`);
    return flags.some(Boolean) ? `  "Linux ${machine}") ${settings.join(" ")} ;;\n` : [];
  });
  return cases.length > 0 ? `case $(uname -sm) in\n${cases.join("")}esac\n` : "";
}

/** A script that compiles the plan's files in a sandbox, and judges the output. */
export function reproScript(plan: RunPlan, expected: ExpectedCrash): string {
  const { files, invocations } = plan;
  const names = files.map(({ name }) => name);
  const input = invocations[0]?.args.findLast((arg) => names.includes(arg)) ?? "";
  const notes = planNotes(plan).map((note) => `# ${note.replaceAll(/\p{Cc}/gu, " ")}\n`);
  const steps = invocations.map(underToolName);
  const commands = steps.map(
    ({ program, args }, index) => `sandboxed ${quote(program)} $lead${index} ${join(args)}`,
  );
  const checks = skippedChecks(plan, "0").map(
    (flag) =>
      `[ $outcome = 1 ] && grep -qsxF -e ${quote(flag)} "$work/.lacks" && finish 125 "Cannot tell. This version lacks ${flag}."\n`,
  );
  return `#!/bin/sh
# Tells whether the compiler on the PATH gives the reported crash. It compiles in a sandbox, which needs bubblewrap.
# Exit status: 0 this crash, 1 no crash or another, 125 cannot tell. With --bisect, 0 and 1 change places.
#
#   llvm-reduce --test=./repro.sh ${input}
#   cvise ./repro.sh ${input}
#   git bisect run sh -c 'ninja -C build ${invocations[0]?.tool} || exit 125; PATH=$PWD/build/bin:$PATH DIR/repro.sh --bisect'
${notes.length > 0 ? `#\n${notes.join("")}` : ""}
${leadingFlags(steps)}inputs=${quote(names.join(" "))}
compile() {
  ${shellSteps(commands, "$work/")}
}

${shellSandbox(invocations)}

${shellJudge(expected)}

crashed=0 passed=1 other=1 attempts=.
if [ "$1" = --bisect ]; then crashed=1 passed=0 other=125 attempts=$(dirname "$0"); shift; fi
printable() { tr -d '\\000-\\010\\013-\\037'; }
finish() { printf '%s\\n' "$2" | printable; exit "$1"; }
[ -n "$NO_SANDBOX" ] || bwrap ${join(ISOLATION)} --ro-bind / / /bin/true ||
  finish 125 ${quote(NO_SANDBOX)}
${runsItsInput(plan) ? `[ -n "$RUN_INPUT" ] || finish 125 ${quote(RUNS_ITS_INPUT)}\n` : ""}
work=$(mktemp -d) || exit 125
trap 'rm -rf "$work"' EXIT
trap 'exit 130' INT TERM

# cvise puts its attempt in the current folder, and llvm-reduce names its own.
for file in $inputs; do
  [ -f "$attempts/$file" ] && from=$attempts || from=$(dirname "$0")
  [ "$from/$file" -ef "$(dirname "$0")/$file" ] || echo "Using $PWD/$file." >&2
  cp "$from/$file" "$work" || exit 125
done
[ -z "$1" ] || cp "$1" "$work"/${quote(input)} || exit 125

(cd "$work" && compile) 2>"$work/.log"
judge $? "$work/.log"
outcome=$?
${checks.join("")}[ -t 2 ] && printable <"$work/.log" >&2
case $outcome in
  0) finish $crashed "$verdict" ;;
  1) finish $passed "$verdict" ;;
  2) finish $other "$verdict" ;;
esac
finish 125 "$verdict"
`;
}
