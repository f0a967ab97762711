import { SOURCE_ERROR } from "../running/gcc";
import type { CrashPlace, Invocation } from "../running/types";
import {
  ALWAYS,
  DRIVER_STRICT_FLAG,
  driverOutputArgs,
  levelsBelow,
  optimizationLevel,
  turnsOff,
  withArgs,
} from "./shared";
import type { Diagnosing, LeftCommand, Switch } from "./types";

// during GIMPLE pass: fre      during RTL pass: expand      during IPA pass: inline
const DURING_PASS = /\bduring (GIMPLE|IPA|RTL) pass: ([\w-]+)/;
/** A pass that runs several times has its number in its option: fre1 to fre5. */
const INSTANCES = ["", "1", "2", "3", "4", "5"];

const PASSES: Switch[] = [
  turnsOff("-fno-tree-slp-vectorize", /slp/, "no vectorizing of straight-line code"),
  turnsOff("-fno-tree-vectorize", /vect|slp|ifcvt|expand|vregs/, "no vectorizing"),
  ...(
    [
      ["tree-fre", /\bfre/],
      ["tree-pre", /\bpre\b/],
      ["tree-ccp", /ccp/],
      ["tree-vrp", /vrp|range/],
      ["tree-dominator-opts", /\bdom/],
      ["tree-forwprop", /forwprop/],
      ["tree-sra", /sra/],
      ["tree-dce", /dce/],
      ["tree-dse", /dse/],
      ["tree-sink", /sink/],
      ["tree-reassoc", /reassoc/],
      ["tree-ch", /\bch\b/],
      ["tree-ter", /expand/],
      ["tree-loop-im", /\blim/],
      ["tree-loop-distribution", /ldist/],
      ["tree-switch-conversion", /switch/],
      ["ssa-phiopt", /phiopt/],
      ["ivopts", /ivopts/],
      ["thread-jumps", /thread/],
      ["unswitch-loops", /unswitch/],
      ["optimize-strlen", /strlen/],
      ["store-merging", /store.merging/],
      ["ipa-cp", /\bcp\b|ipcp/],
      ["ipa-sra", /sra/],
      ["ipa-icf", /icf/],
      ["ipa-modref", /modref/],
      ["devirtualize", /devirt/],
      ["partial-inlining", /fnsplit/],
      ["if-conversion", /\bce\d/],
      ["gcse", /gcse|cprop/],
      ["schedule-insns2", /sched2/],
      ["peephole2", /peephole/],
      ["shrink-wrap", /pro_and_epilogue/],
    ] as const
  ).map(([name, clue]) => turnsOff(`-fno-${name}`, clue, "one pass off")),
];

function switches({ args }: Invocation, { log }: CrashPlace): Switch[] {
  const [, kind, pass] = DURING_PASS.exec(log) ?? [];
  const family = kind === "GIMPLE" ? "tree" : kind?.toLowerCase();
  // GCC lets this turn off a pass that correct code needs, so it comes after the documented flags.
  const byName = (pass ? INSTANCES : []).map((instance) =>
    turnsOff(`-fdisable-${family}-${pass}${instance}`, ALWAYS, "one pass forced off; test the program well"),
  );
  const has = (flag: RegExp): boolean => args.some((arg) => flag.test(arg));
  return [
    ...PASSES,
    ...(has(/^-g(?!0)/) ? [turnsOff("-g0", ALWAYS, "no debug information")] : []),
    ...(has(/^-fsanitize=/) ? [turnsOff("-fno-sanitize=all", ALWAYS, "no sanitizer checks")] : []),
    turnsOff("-fno-inline", /inline/, "no inlining; the code will be slower"),
    ...byName,
  ];
}

// -freport-bug writes the driver's banner and the backtrace as comments, then the command, then the source:
// // /usr/lib/gcc/x86_64-linux-gnu/12/cc1 -quiet -imultiarch x86_64-linux-gnu a.c -quiet -O2 -o - -frandom-seed=0
const REPORTED_COMMAND = /^\/\/ (\S+\/cc1(plus)?) (.*)$/m;
const ONLY_FOR_CC1 =
  /(?:^| )-(?:quiet|version|fdump-noaddr|(?:imultiarch|imultilib|iprefix|dump\S+) \S+)(?= |$)/g;

function readLeftFile(text: string): LeftCommand | null {
  const found = text.startsWith("// Target: ") && REPORTED_COMMAND.exec(text);
  if (!found) return null;
  const [line, , isCpp, args = ""] = found;
  return {
    argv: [isCpp ? "g++" : "gcc", ...args.replaceAll(ONLY_FOR_CC1, "").trim().split(/ +/)],
    folder: null,
    input: null,
    text: text.slice(found.index + line.length).trimStart(),
    log: text.slice(0, found.index).replaceAll(/^\/\/ ?/gm, ""),
  };
}

export const GCC_DIAGNOSING: Diagnosing = {
  builtInTarget: /^Target: ([^-\s]+)/m,
  outputArgs: driverOutputArgs,
  modeFlag: /^-(?:[cSE]|fsyntax-only)$/,
  removableFlag: /^--param/,
  strictFlag: DRIVER_STRICT_FLAG,
  sourceError: SOURCE_ERROR,
  check: (step) => withArgs(step, "-fsyntax-only"),
  stages(step, { log }) {
    const kind = DURING_PASS.exec(log)?.[1];
    // A compiler that dies without a word names no pass, wherever it was.
    if (!kind) return [{ stage: "front-end", step: withArgs(step, "-fsyntax-only") }];
    return [{ stage: kind === "RTL" ? "back-end" : "optimizer" }];
  },
  switches,
  lowerLevels: (step) => levelsBelow(optimizationLevel(step) ?? "0", (level) => `-O${level}`),
  preprocessArgs: [["-E", "-P"], ["-E"]],
  readLeftFile,
  labels: ({ isValid }) => (isValid === null ? [] : [`ice-on-${isValid ? "valid" : "invalid"}-code`]),
};
