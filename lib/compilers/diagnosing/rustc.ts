import { SOURCE_ERROR } from "../running/rustc";
import type { Invocation } from "../running/types";
import { ALWAYS, levelsBelow, turnsOff } from "./shared";
import type { Diagnosing, Switch } from "./types";

/** rustc prints its own crash, and its count of errors, as errors. */
const NOT_OF_THE_CODE = /internal compiler error|the compiler unexpectedly|rustc interrupted|aborting due to/;

/** rustc adds up every `--emit`, so the command's own must go. */
function emitting(step: Invocation, kind: string, ...flags: string[]): Invocation {
  const args = step.args.filter((arg, i) => !arg.startsWith("--emit") && step.args[i - 1] !== "--emit");
  return { ...step, args: [...args, `--emit=${kind}`, ...flags] };
}

function optimizationLevel({ args }: Invocation): string {
  const flag = args.findLast((arg) => /^-O$|^(?:-C)?opt[-_]level=\w$/.test(arg));
  return flag === "-O" ? "3" : (flag?.at(-1) ?? "0");
}

/** Only flags that a stable release takes. */
function switches({ args }: Invocation): Switch[] {
  const hasDebugInfo = args.some((arg) => /^-g$|^(?:-C)?debuginfo=[^0]/.test(arg));
  return [
    turnsOff("-Cno-vectorize-slp", /slp|isel/i, "no vectorizing of straight-line code"),
    turnsOff("-Cno-vectorize-loops", /vectorize|isel/i, "no vectorizing of loops"),
    turnsOff("--cap-lints=allow", /lint/, "no warnings"),
    ...(hasDebugInfo ? [turnsOff("-Cdebuginfo=0", ALWAYS, "no debug information")] : []),
    turnsOff("-Ccodegen-units=1", /partition|lto/i, "compiling is slower"),
  ];
}

export const RUSTC_DIAGNOSING: Diagnosing = {
  outputArgs: (folder) => ["--out-dir", folder],
  redirect: (flag, folder) =>
    /^-C ?incremental=/.test(flag.join(" ")) ? [`-Cincremental=${folder}/incremental`] : null,
  modeFlag: /^--(?:emit|crate-type|edition)/,
  removableFlag: /^-C ?(?:incremental|lto|target-cpu)|^-Z/,
  readResponseFile: (text) => text.split(/\r?\n/).filter(Boolean),
  sourceError: new RegExp(`${SOURCE_ERROR.source}(?!${NOT_OF_THE_CODE.source})`),
  check: (step) => emitting(step, "metadata"),
  stages: (step) => [
    { stage: "front-end", step: emitting(step, "llvm-ir", "-Zmir-opt-level=0", "-Cno-prepopulate-passes") },
    { stage: "optimizer", step: emitting(step, "llvm-ir") },
    { stage: "back-end" },
  ],
  switches,
  lowerLevels: (step) => levelsBelow(optimizationLevel(step), (level) => `-Copt-level=${level}`),
  labels: () => ["C-bug", "I-ICE", "T-compiler"],
};
