import type { Stage } from "@/lib/contract/findings";
import { BACK_END_LABELS } from "../back-ends";
import { forDriver } from "../commands/clang";
import { SOURCE_ERROR } from "../running/llvm";
import type { Invocation } from "../running/types";
import { readLlvmLeftFile } from "./llvm-left-files";
import { llvmSwitches } from "./llvm-switches";
import { DRIVER_STRICT_FLAG, driverOutputArgs, levelsBelow, optimizationLevel, withArgs } from "./shared";
import type { Diagnosing, Lowering, StageProbe } from "./types";

const isDriver = ({ tool }: Invocation): boolean => tool === "clang" || tool === "flang";
const readsIr = ({ args }: Invocation): boolean => args.some((arg) => /^[^-].*\.(?:ll|bc)$/.test(arg));

const UNOPTIMIZED_IR = ["-S", "-emit-llvm", "-Xclang", "-disable-llvm-passes"];
const FRONT_END_ACTION = /^-(?:S|fsyntax-only|emit-(?:obj|llvm(?:-bc|-only)?|codegen-only|(?:hl)?fir|mlir))$/;

/** The command, made to stop where the driver's `flags` say. A front end that is called directly takes one action. */
function stopping(step: Invocation, ...flags: string[]): Invocation {
  if (!step.args.some((arg) => /^-[cf]c1$/.test(arg))) return withArgs(step, ...flags);
  const args = step.args.filter((arg) => !FRONT_END_ACTION.test(arg));
  return { ...step, args: [...args, ...flags.filter((flag) => flag !== "-S" && flag !== "-Xclang")] };
}

/** With only these, an optimizer parses and verifies its input, and runs no pass. */
const READS_THE_INPUT =
  /^[^-].*\.(?:ll|bc|mlir)$|^--?(?:allow-unregistered-dialect|split-input-file|disable-output)$/;
const IN_A_PARSER = /^mlir::parse|^llvm::(?:LLParser|MIRParser|parse(?:IR|Assembly))/;

function stages(step: Invocation, { functions }: { functions: string[] }): StageProbe[] {
  if (step.tool === "opt" || step.tool === "mlir-opt") {
    const reading = { ...step, args: step.args.filter((arg) => READS_THE_INPUT.test(arg)) };
    return [{ stage: "front-end", step: reading }, { stage: "optimizer" }];
  }
  if (!isDriver(step))
    return [{ stage: functions.some((name) => IN_A_PARSER.test(name)) ? "front-end" : "back-end" }];
  // Flang cannot skip LLVM's passes, but runs none that matter at -O0.
  const frontEnd = step.tool === "clang" ? UNOPTIMIZED_IR : ["-S", "-emit-llvm", "-O0"];
  return [
    { stage: "front-end", step: stopping(step, ...frontEnd) },
    { stage: "optimizer", step: stopping(step, "-S", "-emit-llvm") },
    { stage: "back-end" },
  ];
}

/** Clang's crash past the front end is usually `opt`'s or `llc`'s too, and else its own on the same IR. */
function lower(step: Invocation, input: string, stage: Stage): Lowering | null {
  if (step.tool !== "clang" || stage === "front-end" || readsIr(step)) return null;
  const file = "repro.ll";
  const { args } = step;
  const level = (optimizationLevel(step) ?? "0").replace(/^g?$/, "1").replace(/^(?:fast|[4-9])$/, "3");
  const options = args.filter((_, index) => args[index - 1] === "-mllvm");
  const run = (tool: string, ...flags: string[]): Invocation => ({
    program: tool,
    tool,
    args: [...flags, ...options, file],
  });
  const isLanguage = (arg: string, index: number): boolean =>
    arg.startsWith("-x") || args[index - 1] === "-x";
  const again = { ...step, args: [...args.filter((arg, i) => arg !== input && !isLanguage(arg, i)), file] };
  if (stage === "optimizer") {
    const readers = [run("opt", `-passes=default<O${level}>`, "-disable-output"), again];
    return { write: stopping(step, ...UNOPTIMIZED_IR), file, readers };
  }
  const llc = [`-O${level.replace(/[sz]/, "2")}`, ...(args.includes("-S") ? [] : ["-filetype=obj"])];
  const readers = [
    run("llc", ...llc, "-relocation-model=pic"),
    run("llc", ...llc),
    // A release of Clang does not verify the IR between passes, and llc would stop there before the crash.
    run("llc", ...llc, "-relocation-model=pic", "-disable-verify"),
    withArgs(again, "-Xclang", "-disable-llvm-passes"),
  ];
  return { write: stopping(step, "-S", "-emit-llvm"), file, readers };
}

/** Each release's driver names that release's own headers. */
const OWN_HEADERS = /^-(?:resource-dir|internal-[\w-]*isystem)$/;

function throughDriver(flags: string[]): string[] {
  if (!flags.includes("-cc1")) return flags;
  const own = flags.filter(
    (flag, index) => !OWN_HEADERS.test(flag) && !OWN_HEADERS.test(flags[index - 1] ?? ""),
  );
  return [...forDriver(own), ...(own.includes("-S") ? [] : ["-c"])];
}

// 3  libc.so.6       0x00007f605725a050
// 4  libLLVM.so.19.1 0x00007f6058bfdd8f
const PLAIN_FRAME = /^(\d+) +(\S+) +0x[\da-f]+([\da-f]{3})\b/gm;

/** The frame that the signal came from. A library is loaded at a random page, which leaves an address's last digits. */
function quickSite(output: string): string | null {
  const frames = [...output.matchAll(PLAIN_FRAME)];
  const isInLibc = ([, , module = ""]: RegExpMatchArray): boolean => /^lib(?:c|pthread)[.-]/.test(module);
  const handler = frames.findIndex(isInLibc);
  const [, number, , offset] = frames.find((frame, index) => index > handler && !isInLibc(frame)) ?? [];
  return handler >= 0 && offset ? `^${number} +[^ ]+ +0x[0-9a-f]+${offset}( |$)` : null;
}

function componentLabel(stage: Stage | null, tool: string, architecture?: string | null): string | null {
  if (tool.startsWith("mlir-")) return "mlir";
  if (stage === "front-end") return tool === "clang" || tool === "flang" ? tool : "llvm:ir";
  if (stage === "back-end" && architecture) return BACK_END_LABELS.of(architecture);
  return stage && (stage === "optimizer" ? "llvm:optimizations" : "llvm:codegen");
}

export const LLVM_DIAGNOSING: Diagnosing = {
  systemFolders: { parent: "/usr/lib", name: /^llvm-?\d+$/ },
  quickEnvironment: { LLVM_DISABLE_SYMBOLIZATION: "1" },
  namelessEnvironment: { LLVM_ENABLE_SYMBOLIZER_MARKUP: "1" },
  quickSite,
  outputArgs: driverOutputArgs,
  throughDriver,
  modeFlag: /^--?(?:[cSE]|fsyntax-only|cc1|fc1|driver-mode=.*|disable-output|analyze|precompile)$/,
  targetFlag: /^--?(?:m?triple|target)(?:=|$)/,
  removableFlag: /^-mllvm |^-fexperimental-/,
  strictFlag: DRIVER_STRICT_FLAG,
  // CMake gives both.
  isPrecompiledCopy: ([name], flags) =>
    name === "-include-pch" && flags.some(([other]) => other === "-include"),
  sourceError: SOURCE_ERROR,
  limitError:
    /cannot compile this|not (?:yet )?(?:supported|implemented)|unsupported|not found|couldn't allocate/,
  check: (step) => (isDriver(step) && !readsIr(step) ? stopping(step, "-fsyntax-only") : null),
  stages,
  passLimit: {
    args(step, limit) {
      if (step.tool.startsWith("mlir-")) return null;
      return [...(isDriver(step) ? ["-mllvm"] : []), `-opt-bisect-limit=${limit}`];
    },
    // BISECT: running pass (7) SROAPass on f      … LICMPass on loop %l in function f      … CodeGen Prepare on function (f)
    line: /^BISECT: running pass \(\d+\) (?<name>.+?) on (?:loop$|(?:.* in )?(?:function |module |SCC )?\(?(?<unit>.*?)\)?$)/,
  },
  switches: (step, _, passAtFault) => llvmSwitches(step, passAtFault),
  lowerLevels(step) {
    const level = optimizationLevel(step) ?? (step.tool === "llc" ? "2" : "0");
    return isDriver(step) || step.tool === "llc" ? levelsBelow(level, (lower) => `-O${lower}`) : [];
  },
  preprocessArgs: [["-E", "-P"], ["-E"], ["-E", "-frewrite-includes"]],
  lower,
  printPipelineArgs: ({ tool }) => (tool === "opt" ? ["-print-pipeline-passes", "-disable-output"] : null),
  readLeftFile: readLlvmLeftFile,
  labels: ({ isValid, stage }, tool, architecture) =>
    [
      isValid === null ? "crash" : `crash-on-${isValid ? "valid" : "invalid"}`,
      componentLabel(stage, tool, architecture) ?? [],
    ].flat(),
  reducers: [
    {
      program: "llvm-reduce",
      reads: /\.ll$/,
      args: ({ test, input, result, jobs }) => [`--test=${test}`, "-j", String(jobs), "-o", result, input],
      isOfToolchain: true,
      install: "apt install llvm-N for release N, or conda-forge's llvm-tools",
    },
    {
      program: "mlir-reduce",
      reads: /\.mlir$/,
      args: ({ test, input, result }) => [
        `--reduction-tree=traversal-mode=0 test=${test}`,
        "-o",
        result,
        input,
      ],
      isOfToolchain: true,
      isTestInverted: true,
      install: "apt install mlir-N-tools for release N, or conda-forge's mlir",
    },
  ],
};
