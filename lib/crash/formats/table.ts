import { escapePattern } from "../text/escape-pattern";
import { abseil } from "./abseil";
import { assertions } from "./assertions";
import { drivers } from "./drivers";
import { flang } from "./flang";
import type { Format } from "./format";
import { gcc } from "./gcc";
import { gdb } from "./gdb";
import { julia } from "./julia";
import { lldb } from "./lldb";
import { llvmErrors } from "./llvm-errors";
import { llvmFrames } from "./llvm-frames";
import { llvmStackDump } from "./llvm-stack-dump";
import { llvmVerifiers } from "./llvm-verifiers";
import { macosReport } from "./macos-report";
import { mlirRecovery } from "./mlir-recovery";
import { rustc } from "./rustc";
import { sanitizers } from "./sanitizers";
import { shortenedFrames } from "./shortened-frames";
import { systemdCoredump } from "./systemd-coredump";
import { windows } from "./windows";

/** The first rule to read a line has it, so a stricter format stands above a looser one. */
const FORMATS: readonly Format[] = [
  gdb,
  lldb,
  sanitizers,
  systemdCoredump,
  llvmFrames,
  llvmStackDump,
  flang,
  llvmVerifiers,
  llvmErrors,
  mlirRecovery,
  rustc,
  assertions,
  gcc,
  drivers,
  windows,
  macosReport,
  julia,
  abseil,
  shortenedFrames,
];

/** One test for a line that fits none of the patterns, as most lines of a build log do, is far quicker than fifty. */
function anyOf(patterns: RegExp[]): (line: string) => boolean {
  const sources = patterns.map(({ source }) => source);
  const anchored = new RegExp(`^(?:${sources.filter((source) => source.startsWith("^")).join("|")})`, "is");
  const floating = new RegExp(sources.filter((source) => !source.startsWith("^")).join("|") || "$^", "s");
  return (line) => anchored.test(line) || floating.test(line);
}

export const mayFitRule = anyOf(FORMATS.flatMap(({ rules }) => rules.map(({ pattern }) => pattern)));
export const mayStartLongLine = anyOf(
  FORMATS.flatMap(({ longLines = [] }) => longLines.map(({ start }) => start)),
);

const ANY_MARKER = new RegExp(
  FORMATS.flatMap(({ markers = [] }) => markers.map(escapePattern)).join("|"),
  "g",
);

/** The formats that may occur in a text. */
export function formatsIn(text: string): Format[] {
  const found = new Set(text.match(ANY_MARKER));
  return FORMATS.filter(({ markers }) => markers?.some((marker) => found.has(marker)) ?? true);
}
