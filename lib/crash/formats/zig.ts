import type { Cause, Clue, Format, Position } from "./format";
import { findNearby } from "./nearby-lines";
import { signalDescribed } from "./signals";

// /src/Sema.zig:10:9: 0x1001000 in resolve (zig)      ???:?:?: 0x0 in ??? (???)
const FRAME =
  /^(?:(.{1,400}?):(\d{1,7}):\d{1,7}|\?\?\?:\?:\?): (0x[\da-f]{1,16}) in (.{1,1000}) \(([^()]{1,200})\)$/;
const COMPILER_UNIT = /^zig\d?(?:_zcu)?(?:\.exe)?(?:\.o|\.obj)?$/;
const COMPILER_SOURCE =
  /\bsrc[/\\](?:(?:Sema|Zcu|InternPool|Compilation|AstGen|Air)(?:\.zig|[/\\])|codegen[/\\]llvm|arch[/\\]\w+[/\\]CodeGen|link[/\\](?:Elf|MachO|Coff|Wasm|Dwarf))/;
const STATE_DUMP = /^(?:Analyzing |Compiler crash context:)/;

/** Programs panic in the same words, and their frames give them away. A release of the compiler prints none. */
function stopped(cause: Cause, at: Position, signal?: string): Clue {
  const hasFrames = findNearby(at, 3, FRAME) !== null;
  return { type: "cause", cause, signal, tool: hasFrames ? undefined : "zig", mayBeProgram: true };
}

export const zig: Format = {
  markers: ["panic: ", ": 0x", "at address 0x", "bug in the Zig"],
  anchor: /(?<!error: )thread \d+ panic: /,
  rules: [
    {
      // thread 4242 panic: reached unreachable code
      pattern: /thread \d+ panic: (.+)/,
      read: ([, message = ""], at) => {
        const signal = signalDescribed(message);
        return stopped(signal ? { kind: "signal", message: null } : { kind: "panic", message }, at, signal);
      },
    },
    {
      // A build with one thread. Go panics in these words too.
      pattern: /^panic: (.+)/,
      read: ([, message = ""], at) =>
        (findNearby(at, 3, FRAME) ?? findNearby(at, 2, STATE_DUMP)) &&
        stopped({ kind: "panic", message }, at),
    },
    {
      // Up to 0.10: Assertion failed at /s/analyze.cpp:530 in fold. This is a bug in the Zig compiler.
      pattern:
        /(Assertion failed|Unreachable) at (.{1,400}?):(\d{1,7}) in (\w{1,200})\. This is a bug in the Zig/,
      read: ([, words, file, line, name]) => ({
        type: "cause",
        tool: "zig",
        cause: {
          kind: words === "Unreachable" ? "unreachable" : "assertion",
          message: null,
          location: { file, line: Number(line), function: name },
        },
      }),
    },
    {
      pattern: /(Segmentation fault|Illegal instruction|Bus error) at address 0x[\da-f]+$/,
      read: ([, reason = ""], at) =>
        (findNearby(at, 3, FRAME) ??
        findNearby(at, 2, STATE_DUMP) ??
        findNearby(at, 2, /^Unable to dump stack/))
          ? stopped({ kind: "signal", message: null }, at, signalDescribed(reason))
          : null,
    },
    {
      // The compiler prints what it was analyzing, at any length, above the frames.
      pattern: STATE_DUMP,
      read: (_, at) =>
        findNearby(at, -2, / panic: | at address /) ? { type: "opening", tool: "zig" } : null,
    },
    {
      pattern: FRAME,
      needsMarker: true,
      read: ([, file, line, address, symbol, unit = ""]) => ({
        type: "frame",
        tool: COMPILER_UNIT.test(unit) || COMPILER_SOURCE.test(file ?? "") ? "zig" : undefined,
        mayBeProgram: true,
        frame: { address, symbol, file, line: Number(line) || undefined },
      }),
    },
  ],
};
