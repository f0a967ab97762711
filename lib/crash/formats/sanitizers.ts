import type { Clue, Format } from "./format";
import { readSymbolized } from "./llvm-frames";
import { readSignal } from "./signals";

/** Here the sanitizer only caught a signal, and the crash is the one that any build would have. */
const SIGNALS: Record<string, string> = {
  SEGV: "SIGSEGV",
  "stack-overflow": "SIGSEGV",
  ABRT: "SIGABRT",
  ILL: "SIGILL",
  FPE: "SIGFPE",
  BUS: "SIGBUS",
  TRAP: "SIGTRAP",
};

function readError([, sanitizer, rest = ""]: RegExpExecArray): Clue {
  const [problem = ""] = rest.split(/ on | at pc| \(|: /, 1);
  if (Object.hasOwn(SIGNALS, problem))
    return { type: "opening", ...readSignal(problem), signal: SIGNALS[problem], mayRepeat: true };
  return { type: "cause", cause: { kind: "sanitizer", message: `${sanitizer}: ${problem}` } };
}

export const sanitizers: Format = {
  markers: ["Sanitizer: ", ": runtime error"],
  isAlwaysRead: true,
  anchor: /==\d+==(?:ERROR|WARNING): /,
  rules: [
    {
      // #0 0x55dd0001 in foo a.c:2
      pattern: /^#(\d{1,7}) +(0x[\da-f]{1,16}) in (.*)$/s,
      read: ([, number, address, rest = ""]) => ({
        type: "frame",
        frame: { number: Number(number), address, ...readSymbolized(rest) },
      }),
    },
    {
      // ==7==ERROR: AddressSanitizer: heap-use-after-free on address 0x602000000014
      pattern: /^(?:=+\d+=+ ?|==<\w+>==)?(?:ERROR|WARNING): ([A-Za-z]{1,20}Sanitizer): (.{1,200})/,
      read: readError,
    },
    {
      // a.c:3:7: runtime error: shift exponent 40 is too large
      needsMarker: true,
      pattern: /^(\S{1,400}|(?:[A-Z]:|\/)[^:]{1,400}):(\d{1,7}):\d{1,7}: runtime error: (.+)/,
      read: ([, file, line, problem]) => ({
        type: "cause",
        cause: {
          kind: "sanitizer",
          message: `runtime error: ${problem}`,
          location: { file, line: Number(line) },
        },
      }),
    },
    {
      // freed by thread T0 here:      Previous write of size 4 at 0x7b04 by main thread:
      pattern:
        /^(?:(?:freed|(?:previously )?allocated) by thread|Thread T\d+ .{0,80}created by|Uninitialized value was|Previous \w+ of size|(?:Direct|Indirect) leak of|Address \S+ is located in stack|Location is )/,
      read: () => ({ type: "stack" }),
    },
    { pattern: /^SUMMARY: \w+Sanitizer:/, read: () => ({ type: "closing", provesCrash: false }) },
  ],
  longLines: [
    {
      start: /^(?:==\d+==|SUMMARY: |READ of|WRITE of|freed by|previously alloc|\S{1,400}:\d+: runtime error)/,
    },
  ],
};
