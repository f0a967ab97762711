import { join } from "shlex";
import { compareVersionNames } from "@/lib/compilers";
import type { DiagnosisJson, DiagnosisRun } from "@/lib/contract/diagnosis";
import type { DiagnosisFindings, Stage } from "@/lib/contract/findings";
import { codeSpan } from "./markdown";

const STAGE_WORDS: Record<Stage, string> = {
  "front-end": "the front end",
  optimizer: "the optimizer",
  "back-end": "the back end",
};

const isCompiled = ({ outcome, diagnostic }: DiagnosisRun): boolean => outcome === "no-crash" && !diagnostic;

const isNewer = (version: string, than: string): boolean => compareVersionNames(version, than) > 0;

/** "19.1.7 crashes" */
export function wordRun(run: DiagnosisRun): string {
  const words = {
    "same-crash": "crashes",
    "other-crash": "crashes in another way",
    "no-crash": run.diagnostic ? "gives an error" : "compiles",
    "cannot-tell": "cannot tell",
  };
  return `${run.version}${run.hasAssertions ? " with assertions" : ""} ${words[run.outcome]}`;
}

/** "in the back end, in Live Variable Analysis" */
export function wordPlace({ stage }: DiagnosisFindings, place: string | null): string {
  return [stage && `in ${STAGE_WORDS[stage]}`, place && `in ${place}`].filter(Boolean).join(", ");
}

/** What varying the flags showed on one release, a sentence each. */
export function wordFindings(findings: DiagnosisFindings, version: string): string[] {
  const { stage, isValid, passAtFault, workarounds, removals } = findings;
  const code = isValid === null ? "" : `, on ${isValid ? "valid" : "invalid"} code`;
  const ways = [
    ...workarounds.map(({ flags, cost }) => `It compiles with ${codeSpan(join(flags))} (${cost}).`),
    ...removals.map((flags) => `It compiles without ${codeSpan(join(flags))}.`),
  ];
  return [
    `${version} crashes${stage ? ` in ${STAGE_WORDS[stage]}` : ""}${code}.`,
    ...(passAtFault ? [`Bisecting the passes points to ${codeSpan(passAtFault)}.`] : []),
    ...(ways.length > 0 || !stage || !isValid ? ways : ["No flag that was tried avoids it."]),
  ];
}

function wordWaysRound({ runs, workarounds, removals }: DiagnosisJson, version: string): string[] {
  const upgrade = runs.find((run) => isCompiled(run) && isNewer(run.version, version));
  const older = runs.findLast((run) => isCompiled(run) && isNewer(version, run.version));
  const [first, ...others] = [
    ...workarounds.map(({ flags, cost }) => `add: ${join(flags)}   (${cost}; tested)`),
    ...removals.map((flags) => `drop: ${join(flags)}   (tested)`),
    ...(older && !upgrade ? [`go back to ${older.version}.`] : []),
  ];
  const rest = others.map((way) => `Or ${way}`);
  if (upgrade) return [`Upgrade to ${upgrade.version}${first ? `, or ${first}` : "."}`, ...rest];
  return first ? [first.charAt(0).toUpperCase() + first.slice(1), ...rest] : [];
}

const newerWithError = ({ runs }: DiagnosisJson, version: string): DiagnosisRun | undefined =>
  runs.findLast((run) => run.diagnostic && isNewer(run.version, version));

function wordInvalid(diagnosis: DiagnosisJson, version: string): string {
  const telling = newerWithError(diagnosis, version);
  return telling
    ? `The code is invalid. ${telling.version} says: ${telling.diagnostic}`
    : "The code is invalid. Fix the errors that come before the crash, which may then go.";
}

/** What to do about a crash that was repeated on `repeatedOn`. */
export function wordAdvice(diagnosis: DiagnosisJson, repeatedOn: string): string[] {
  const { isValid, runs, crash } = diagnosis;
  // A release that the user has already passed is no upgrade.
  const version = crash.version && isNewer(crash.version, repeatedOn) ? crash.version : repeatedOn;
  if (isValid === false) return [wordInvalid(diagnosis, version)];
  const ways = wordWaysRound(diagnosis, version);
  if (ways.length > 0) return ways;
  const hasNewer = runs.some((run) => isNewer(run.version, version));
  const refusing = newerWithError(diagnosis, version);
  return [
    ...(refusing ? [`${refusing.version} says instead: ${refusing.diagnostic}`] : []),
    `No release or flag that was tried avoids it.${diagnosis.reduced ? "" : " --reduce shows which code brings it on."}`,
    ...(hasNewer ? [] : ["To test a newer release, install one and run: crashdex toolchain add DIR"]),
  ];
}
