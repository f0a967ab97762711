import { Random } from "./random";
import { capitalized, methodName, sentence, word } from "./vocabulary";

const PASSES = 600;
const FUNCTIONS_A_PASS = 400;
const HELPERS = 20_000;
const HANDLER = [
  "llvm::sys::PrintStackTrace",
  "llvm::sys::RunSignalHandlers",
  "SignalHandler",
  "raise",
  "abort",
];
const DRIVER = [
  "llvm::PassManager<llvm::Function>::run",
  "llvm::ModuleToFunctionPassAdaptor::run",
  "llvm::PassManager<llvm::Module>::run",
  "llvm::runPassPipeline",
  "optMain",
  "main",
  "__libc_start_main",
];
const TRIPLES = [
  "x86_64-linux-gnu",
  "x86_64-linux-gnu",
  "aarch64-linux-gnu",
  "riscv64-linux-gnu",
  "amdgcn-amd-amdhsa",
];

export type Bug = { pass: string; flag: string; frames: string[]; assertion: string | null; triple: string };

/** Always the same function for the same place in the compiler. Place 0 holds the helpers that all passes use. */
function functionAt(place: number, rank: number): string {
  const random = new Random(1, place, rank);
  return `llvm::${capitalized(place === 0 ? rank >> 4 : place)}${place === 0 ? "Info" : "Impl"}::${methodName(random)}`;
}

/** A few passes have most bugs, a few of a pass's functions are in most of its stacks, and so for helpers. */
export function bug(seed: number, id: number): Bug {
  const random = new Random(seed, id, 2);
  const place = 1 + random.skewed(PASSES, 4);
  const helpers = random.times(random.below(5), () => functionAt(0, random.skewed(HELPERS, 5)));
  const own = random
    .times(2 + random.around(8), () => random.skewed(FUNCTIONS_A_PASS, 2))
    .sort((a, b) => b - a);
  const frames = [
    ...helpers,
    ...own.map((rank) => functionAt(place, rank)),
    `llvm::${capitalized(place)}Pass::run`,
  ];
  const wording = new Random(3, random.skewed(8_000, 3));
  return {
    pass: capitalized(place),
    flag: word(place),
    frames,
    assertion: random.chance(0.6) ? `${methodName(wording)}() && "${sentence(wording, 5)}"` : null,
    triple: random.pick(TRIPLES),
  };
}

/** The bug as one build prints it. A release build has no assertions, and has inlined some frames away. */
export function crashLog(
  { pass, flag, frames, assertion, triple }: Bug,
  random: Random,
  isRelease = false,
): string {
  const shown = frames.filter(() => !random.chance(isRelease ? 0.25 : 0.03));
  const file = `/src/llvm/lib/Transforms/${pass}.cpp`;
  return [
    ...(assertion && !isRelease
      ? [
          `opt: ${file}:${random.below(9_000)}: void ${frames[0]}(llvm::Value*): Assertion \`${assertion}' failed.`,
        ]
      : []),
    "PLEASE submit a bug report to https://github.com/llvm/llvm-project/issues/ and include the crash backtrace.",
    "Stack dump:",
    `0.\tProgram arguments: /usr/bin/opt -mtriple=${triple} -passes=${flag} input.ll`,
    `1.\tRunning pass "${flag}" on function "${word(random.below(5_000))}"`,
    ...[...HANDLER, ...shown, ...DRIVER].map(
      (name, index) =>
        ` #${index} 0x0000${random.hex(12)} ${name}(llvm::Function&, llvm::ArrayRef<llvm::Value*>, bool) (/usr/bin/opt+0x${random.hex(7)})`,
    ),
  ].join("\n");
}
