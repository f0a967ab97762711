import type { Workaround } from "@/lib/contract/findings";
import type { Invocation } from "../running/types";
import type { Reducer, Switch } from "./types";

export const withArgs = (step: Invocation, ...args: string[]): Invocation => ({
  ...step,
  args: [...step.args, ...args],
});

const FORTRAN = /\.(?:f|for|ftn|fpp|f77|f9[05]|f0[38])$/i;

/** For the drivers of LLVM and GCC. A Fortran compiler also writes a file for each module. */
export const driverOutputArgs = (folder: string, input: string): string[] => [
  ...["-o", `${folder}/output`],
  ...(FORTRAN.test(input) ? ["-J", folder] : []),
];

export const DRIVER_STRICT_FLAG = /^--?(?:Werror(?:=|$)|pedantic-errors$)/;

export const turnsOff = (flags: string, clue: RegExp, cost: string): Switch => ({
  flags: flags.split(" "),
  clue,
  cost,
});

/** The clue of a switch that is worth trying for any crash. */
export const ALWAYS = /(?:)/;

const LEVEL_COSTS: [number, string][] = [
  [2, "a lower level; the code may be a little slower"],
  [1, "a lower level; the code will be slower"],
  [0, "no optimization; the code will be much slower"],
];

/** The levels below `level`, which is what follows `-O`. Those that optimize for size come between 2 and 3. */
export function levelsBelow(level: string, spell: (level: number) => string): Workaround[] {
  const rank = /^\d/.test(level) ? parseInt(level) : /^g?$/.test(level) ? 1 : 3;
  return LEVEL_COSTS.filter(([lower]) => lower < rank).map(([lower, cost]) => ({
    flags: [spell(lower)],
    cost,
  }));
}

export function optimizationLevel({ args }: Invocation): string | undefined {
  return args.findLast((arg) => /^--?O(?:=?\w|fast)?$/.test(arg))?.replace(/^--?O=?/, "");
}

const C_FAMILY = /\.(?:c|cc|cp|cpp|cxx|cppm|ii?|mm?|cu|hip|cl|hlsl|h|hpp)$/i;

/** These two reduce any text, and the C family best. */
export const TEXT_REDUCERS: Reducer[] = ["cvise", "creduce"].map((program) => ({
  program,
  reads: ALWAYS,
  args: ({ test, input, jobs }) => [
    ...["--n", String(jobs), "--tidy", "--skip-key-off", "--shaddap"],
    ...(C_FAMILY.test(input) ? [] : ["--not-c"]),
    ...[test, input],
  ],
  isInPlace: true,
  refusal: /cannot run because the interestingness test/,
  install: `apt install ${program}`,
}));
