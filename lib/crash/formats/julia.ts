import type { Clue, Format, Position } from "./format";
import { lineBelow } from "./nearby-lines";
import { readSignal, signalDescribed } from "./signals";

function internalError(message: string, linesBelow = 0): Clue {
  return { type: "cause", tool: "julia", linesBelow, cause: { kind: "internal-error", message } };
}

/** The exception is on the next line. */
function readException(_: RegExpExecArray, at: Position): Clue {
  const exception = /^[A-Z][\w.]*[({].*/.exec(lineBelow(at))?.[0];
  return exception ? internalError(exception, 1) : internalError("unexpected error in runtime");
}

export const julia: Format = {
  markers: [
    "in expression starting",
    "(unknown line)",
    "unknown function (ip",
    "] signal ",
    "signal (",
    "Internal error: ",
    "Encountered unexpected",
    "Encountered stack",
    "EXCEPTION_",
    "UNKNOWN at 0x",
    "no exception handler",
  ],
  anchor:
    /(?<![\w ] )in expression starting at |\[\d+\] signal |Internal error: (?:enc|dur|sta)|Exception: EXCEPTION_|unknown function \(ip/,
  rules: [
    {
      // [42] signal 11 (1): Segmentation fault      signal (6): Aborted
      pattern: /(?:^|\[\d+\] )signal (?:\d+ )?\([\d.-]+\): (.{1,80})/,
      read: ([, description = ""]) => ({
        type: "opening",
        tool: "julia",
        signal: signalDescribed(description),
      }),
    },
    {
      // Windows: Exception: EXCEPTION_ACCESS_VIOLATION at 0x6a001234 -- foo at a.c:14
      pattern: /Exception: (?:EXCEPTION_(\w+)|UNKNOWN) at 0x/,
      read: ([, code = ""]) => ({ type: "opening", tool: "julia", ...readSignal(code.replaceAll("_", " ")) }),
    },
    {
      // Internal error: encountered unexpected error during compilation of foo:
      // Since 1.11 the words follow "Internal error: during type inference of" and a signature.
      pattern:
        /(?:Internal error: e|^E)ncountered unexpected error (?:in runtime|during compilation of .{1,400}):$|fatal: error thrown and no exception handler available/,
      read: readException,
    },
    {
      pattern: /Internal error: stack overflow in type inference|^Encountered stack overflow\./,
      read: () => internalError("stack overflow in type inference"),
    },
    {
      pattern: /^Unreachable reached at 0x/,
      read: () => ({
        type: "cause",
        tool: "julia",
        cause: { kind: "unreachable", message: "Unreachable reached" },
      }),
    },
    {
      pattern: /^in expression starting at \S/,
      read: ({ input }, { lines, index }) =>
        // An ordinary exception ends with the same words.
        /signal |Exception: [A-Z_]+ at /.test(lines[index - 1] ?? "")
          ? { type: "entry", number: 0, text: input }
          : null,
    },
    {
      // foo at a.cpp:3 [inlined]      foo at lib.so (unknown line)      foo at C:\My Files\a.jl:3
      pattern:
        /^(\S+|macro expansion|top-level scope|operator ?\S+|[\w~:]+<.{1,1000}>) at ((?:[A-Za-z]:[/\\]|\/)[^:]{1,400}?|\S{1,400}?)(?::(-1|\d{1,9})( \[inlined\])?| \(unknown line\))$/,
      read: ([, symbol, place, line, inlined]) => ({
        type: "frame",
        frame: line
          ? { symbol, file: place, line: Math.max(Number(line), 0), inlined: Boolean(inlined) }
          : { symbol, module: place },
      }),
    },
    {
      // unknown function (ip: 0x1f) at /lib/libc.so.6
      pattern: /^unknown function \(ip: ((?:0x)?[\dA-Fa-f]{1,16}|\(nil\))\)(?: at ([^\s(]{1,400}))?/,
      read: ([, address, module]) => ({ type: "frame", frame: { address, module } }),
    },
  ],
  longLines: [
    { start: /^(?:\S+ at(?: |$)|_Z\w+$)/, end: /(?:\(unknown line\)|:\d+|\[inlined\])$/ },
    { start: /^(?:unknown function|in expression starting|Allocations: |(?:\[\d+\] )?signal )/, end: /\S$/ },
  ],
};
