import { join, quote } from "shlex";
import type { Crash } from "@/lib/crash";
import { missingNote, needsAssertions } from "@/lib/reproduce";
import { messageMarks } from "./crash-marks";
import type { ExpectedCrash } from "./expected-crash";
import { CRASH_SIGNALS } from "./judge-run";
import { type Obstacle, outputRules } from "./output-rules";
import { NEAR_FRAMES, ownFunctions, SITE_FRAMES } from "./same-crash";

/** What the shell's `judge` returns. */
export const SHELL_OUTCOMES = { "same-crash": 0, "no-crash": 1, "other-crash": 2, "cannot-tell": 125 };

/** The signal handler's frames come before the compiler's own. */
const HANDLER_FRAMES = 12;

export type ShellJudgeOptions = {
  /** For runs of the very build that printed the crash: only its message counts, or else its top function. */
  isExact?: boolean;
};

const all = (conditions: string[]): string => `{ ${conditions.join(" && ")}; }`;
const any = (conditions: string[]): string => `{ ${conditions.join(" || ")}; }`;

/** A function's name and its class's, between which a backtrace prints the template's arguments. */
function patternOfFunction(name: string): string {
  const parts = name.split("::").slice(-2);
  return parts.map((part) => part.replaceAll(/[.*+?^${}()|[\]\\]/g, "\\$&")).join("(<.*>)?::");
}

const isNear = (name: string): string => `near ${quote(patternOfFunction(name))}`;

function byPlace(crash: Crash, { isExact }: ShellJudgeOptions): string {
  const functions = ownFunctions(crash).slice(0, isExact ? 1 : SITE_FRAMES);
  const near = functions.map(isNear);
  const inPass = crash.pass ? [`says ${quote(crash.pass)}`] : [];
  if (isExact) return near[0] ?? inPass[0] ?? "true";
  const cannotCompare = [
    ...(crash.pass ? ['! line "$running_pass"'] : []),
    ...(functions.length < SITE_FRAMES ? [] : ["has_few_frames"]),
  ];
  return cannotCompare.length > 0 ? any([...near, ...inPass, all(cannotCompare)]) : "true";
}

/** What `compareCrashes` asks, as far as grep can ask it. */
function conditionFor(crash: Crash, options: ShellJudgeOptions): string {
  const byMessage = messageMarks(crash).map((marks) => `says ${join(marks)}`);
  const hasNoMessage = ['! line "$message"', '! line "$assertion"'];
  // An assertion may catch what another build ran into.
  if (byMessage.length === 0)
    return all([...hasNoMessage.slice(0, options.isExact ? 2 : 1), byPlace(crash, options)]);
  if (options.isExact || !needsAssertions(crash)) return all(byMessage);
  // A build without assertions prints no message, and crashes nearby.
  return any([all(byMessage), all([...hasNoMessage, byPlace(crash, options)])]);
}

function returnIfBlocked({ reason, pattern, unlessIn = [] }: Obstacle): string {
  const isElsewhere = unlessIn.map((name) => `! ${isNear(name)}`);
  return [`blocked ${quote(reason)} ${quote(pattern.source)}`, ...isElsewhere, "return 125"].join(" && ");
}

const blockedBy = (obstacles: Obstacle[]): string => obstacles.map(returnIfBlocked).join("\n  ");

/**
 * `judgeRun` for a machine with no Crashdex: the shell function `judge STATUS LOG`. It sets `verdict` to a sentence,
 * and returns one of `SHELL_OUTCOMES`.
 */
export function shellJudge(expected: ExpectedCrash, options: ShellJudgeOptions = {}): string {
  const { crashes, missing = [], isUnreported } = expected;
  const rules = outputRules(expected);
  const conditions = new Set(crashes.map((crash) => conditionFor(crash, options)));
  const errors = crashes.filter((crash) => !needsAssertions(crash)).map(messageMarks);
  const isExpectedError = errors.flatMap((lines) =>
    lines.length > 0 ? all(lines.map((marks) => `says ${join(marks)}`)) : [],
  );
  const signals = Object.values(CRASH_SIGNALS).map((number) => 128 + number);
  const skipped = crashes.some(needsAssertions) ? " Only a build with assertions checks for this one." : "";
  const lastSteps = [
    missing.length > 0 && `verdict=${quote(`Cannot tell. ${missingNote(missing)}`)}; return 125`,
    `[ "$1" = 0 ] && verdict=${quote(`No crash.${skipped}`)} && return 1`,
    'error=$(grep -ai -m 1 error "$log" | cut -c -300)',
    rules.fixingDiagnostic &&
      `[ "$1" = 1 ] && line ${quote(rules.fixingDiagnostic.source)} && verdict="No crash, but a diagnostic: $error" && return 1`,
  ];
  return `message=${quote(rules.crashMessage.source)}
assertion=${quote(rules.assertion.source)}
running_pass=${quote(rules.runningPass.source)}
frame=${quote(rules.frame.source)}
line() { grep -aqE -e "$1" "$log"; }
having() { if [ $# = 1 ]; then grep -aiqwF -e "$1"; else grep -aiwF -e "$1" | { shift; having "$@"; }; fi; }
says() { grep -av 'Program arguments:' "$log" | having "$@"; }
near() { grep -aE -m ${HANDLER_FRAMES + NEAR_FRAMES} -e "$frame" "$log" | grep -aqwE -e "$1"; }
has_few_frames() { [ "$(grep -aE -e "$frame" "$log" | grep -av ::sys:: | grep -ac ::)" -lt ${SITE_FRAMES} ]; }
blocked() { found=$(grep -aE -m 1 -e "$2" "$log") && verdict="Cannot tell. $1: $found"; }

is_this_crash() {
  ${isUnreported ? "false" : [...conditions].join(" ||\n    ") || "true"}
}
has_crashed() {
  case $1 in ${signals.join(" | ")}) return 0 ;; esac
  ${[`line ${quote(rules.crashReport.source)}`, ...new Set(isExpectedError)].join(" ||\n    ")}
}
is_within_limits() {
  case $1 in 124 | 137 | 152 | 153) verdict="Cannot tell. It was stopped at a limit."; return 125 ;; esac
  ${blockedBy(rules.limits)}
  return 0
}
judge() {
  log=$2
  if [ "$1" != 0 ]; then
    is_within_limits "$1" || return 125
    if has_crashed "$1"; then
      is_this_crash && verdict="This crash." && return 0
      verdict="Another crash."
      return 2
    fi
  fi
  ${blockedBy(rules.obstacles)}
  ${lastSteps.filter(Boolean).join("\n  ")}
  verdict="Cannot tell. It fails with status $1. \${error:-$(head -n 1 "$log")}"
  return 125
}`;
}
