import type { RunOutcome } from "@/lib/contract/run";
import { readCrashes, type Crash } from "@/lib/crash";
import { missingNote, needsAssertions } from "@/lib/reproduce";
import type { ExpectedCrash } from "./expected-crash";
import { type Obstacle, outputRules } from "./output-rules";
import { compareCrashes, NEAR_FRAMES, ownFunctions, printedMessage, type Sameness } from "./same-crash";

/** `ending` is "exit 0", a signal's name, or what stopped the command. */
export type RunResult = { ending: string; output: string };

export type RunVerdict = {
  outcome: RunOutcome;
  reason: string;
  /** Set on a `same-crash` that had too little to compare: it crashes, and nothing shows that it is this crash. */
  isWeak: boolean;
  /** The error of a `no-crash` that did not compile. */
  diagnostic: string | null;
  /** The crash that the run printed. */
  crash: Crash | null;
};

export const TIME_LIMIT = "time limit";
export const OUTPUT_LIMIT = "output limit";
export const STOPPED = "stopped";

export const CRASH_SIGNALS = { SIGILL: 4, SIGTRAP: 5, SIGABRT: 6, SIGBUS: 7, SIGFPE: 8, SIGSEGV: 11 };
const LONGEST_LINE = 2_000;
const LONGEST_QUOTE = 300;

const DIAGNOSED = "It gives a diagnostic: ";

/** Whether a run that did not crash refused its input with an error, and so did not compile it either. */
export const isRejection = ({ reason }: { reason: string | null }): boolean =>
  !!reason?.startsWith(DIAGNOSED);

/** Whether a run that cannot tell might, with more time, memory or space. */
export const isAtALimit = ({ reason }: RunVerdict): boolean =>
  /^It (?:was stopped at|ran out of|wrote more) /.test(reason);

/** Whether a run crashed, in the expected way or in another. */
export const crashed = ({ outcome }: { outcome: RunOutcome }): boolean =>
  outcome === "same-crash" || outcome === "other-crash";

const PLAIN = { isWeak: false, diagnostic: null, crash: null };
const cannotTell = (reason: string): RunVerdict => ({ ...PLAIN, outcome: "cannot-tell", reason });

function compareWithExpected(seen: Crash | null, expected: ExpectedCrash, hasAssertions: boolean): Sameness {
  const [crash, ...others] = expected.crashes;
  if (expected.isUnreported) return { is: "other", reason: "It crashes, but the report speaks of no crash." };
  if (!crash) return { is: "weak", reason: "It crashes. The report has no log to compare." };
  if (!seen) {
    const fits = !printedMessage(crash) || (needsAssertions(crash) && !hasAssertions);
    return { is: fits ? "weak" : "other", reason: "It dies of a signal, and prints no crash." };
  }
  const first = compareCrashes(crash, seen, hasAssertions);
  const all = [first, ...others.map((other) => compareCrashes(other, seen, hasAssertions))];
  return all.find(({ is }) => is === "same") ?? all.find(({ is }) => is === "weak") ?? first;
}

/** What a command's ending and output say of the expected crash. */
export function judgeRun(run: RunResult & { hasAssertions: boolean }, expected: ExpectedCrash): RunVerdict {
  const { ending, output, hasAssertions } = run;
  if (ending === STOPPED) return cannotTell("It was stopped.");
  if (ending === TIME_LIMIT || ending === OUTPUT_LIMIT) return cannotTell(`It was stopped at its ${ending}.`);
  const rules = outputRules(expected);
  const lines = output.split("\n").map((line) => line.slice(0, LONGEST_LINE));
  const lineWith = (pattern: RegExp): string | undefined =>
    lines
      .find((line) => pattern.test(line))
      ?.slice(0, LONGEST_QUOTE)
      .trim();
  const blockedBy = (obstacles: Obstacle[]): RunVerdict | undefined => {
    const found = obstacles.find(({ pattern }) => lineWith(pattern));
    return found && cannotTell(`${found.reason}: ${lineWith(found.pattern)}`);
  };

  if (ending !== "exit 0") {
    const crash = readCrashes(output)[0] ?? null;
    const near = crash ? ownFunctions(crash).slice(0, NEAR_FRAMES) : [];
    const limit = blockedBy(
      rules.limits.filter(({ unlessIn }) => !unlessIn?.some((name) => near.includes(name))),
    );
    if (limit) return limit;
    const { is, reason } = compareWithExpected(crash, expected, hasAssertions);
    // A driver exits with 1 after its front end has died.
    const hasCrashed =
      ending in CRASH_SIGNALS || (crash !== null && lineWith(rules.crashReport) !== undefined);
    // A fatal error with no crash report is how a tool refuses a wrong use, unless it is the one that was expected.
    const isExpectedError =
      is === "same" && crash?.message && expected.crashes.some((it) => it.message && !needsAssertions(it));
    if (hasCrashed || isExpectedError) {
      const outcome = is === "other" ? "other-crash" : "same-crash";
      return { outcome, reason, isWeak: is === "weak", diagnostic: null, crash };
    }
  }

  const obstacle = blockedBy(rules.obstacles);
  if (obstacle) return obstacle;
  if (expected.missing?.length) return cannotTell(missingNote(expected.missing));
  if (ending === "exit 0") return { ...PLAIN, outcome: "no-crash", reason: "It compiles." };
  // Flang begins with "error: Semantic errors in a.f90", which says nothing.
  const error = lineWith(/:\d+: (?:fatal )?error/) ?? lineWith(/error/i) ?? ending;
  if (ending !== "exit 1") return cannotTell(`It failed with no crash or diagnostic: ${error}`);
  return rules.fixingDiagnostic && lineWith(rules.fixingDiagnostic)
    ? { ...PLAIN, outcome: "no-crash", reason: DIAGNOSED + error, diagnostic: error }
    : cannotTell(`Its error may have nothing to do with the crash: ${error}`);
}
