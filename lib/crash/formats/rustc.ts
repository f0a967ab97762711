import type { Clue, Format } from "./format";
import { readSourceLocation } from "./source-location";

/** Messages that only say that a message is printed elsewhere. */
const ECHO = /^(?:unexpected panic|Box<(?:dyn )?Any>|aborting due to `-Z)/;

function panic(thread: string | undefined, message: string, place: string): Clue {
  const { file, line } = readSourceLocation(place);
  const isEcho = ECHO.test(message);
  const tool = thread === "rustc" || /\b(?:lib)?rustc_/.test(file) ? "rustc" : undefined;
  return {
    type: "cause",
    tool,
    cause: { kind: "panic", message: message || null, location: { file, line }, isEcho },
  };
}

// compiler/rustc_middle/src/ty/mod.rs:12:5: the message
const BUG_PLACE = /^(\S{1,400}\.rs):(\d+)(?::\d+)?: /;

export const rustc: Format = {
  markers: ["panicked at", "internal compiler error", "stack backtrace:", "query stack", "rustc_"],
  rules: [
    {
      // error: internal compiler error[E0080]: the message
      pattern: /(?:^|\d |: )error: internal compiler error(?:\[E\d+\])?: (.+)/,
      read: ([, text = ""]) => {
        const place = BUG_PLACE.exec(text);
        const message = text.slice(place?.[0].length);
        const location = place ? { file: place[1], line: Number(place[2]) } : undefined;
        return {
          type: "cause",
          tool: "rustc",
          cause: { kind: "internal-error", message, location, isEcho: ECHO.test(message) },
        };
      },
    },
    {
      // thread 'rustc' (42) panicked at f.rs:1:2:
      pattern: /^thread '([^']{1,80})'(?: \(\d+\))? panicked at (\S{1,400}:\d+):$/,
      read: ([, thread, place = ""], { lines, index }) => panic(thread, lines[index + 1] ?? "", place),
    },
    {
      // Before 1.73: thread 'rustc' panicked at 'the message', f.rs:1:2
      pattern: /^(?:thread|task) '([^']{1,80})' panicked at '(.*)/,
      read: ([, thread, rest = ""]) => {
        const end = rest.lastIndexOf("', ");
        return end < 0 ? panic(thread, rest, "") : panic(thread, rest.slice(0, end), rest.slice(end + 3));
      },
    },
    {
      // 3: rustc_foo::bar      4:     0x7f2a133ad670 - rustc_foo::bar::h8eae6d239e9b7af3
      pattern: /^(\d{1,5}): +(?:(0x[\da-f]{1,16}) - (.*)|(\w+|<unknown>|[<\w][^\s:]*::.*))$/s,
      read: ([, number, address, full, short]) => ({
        type: "frame",
        frame: { number: Number(number), address, symbol: full ?? short },
      }),
    },

    {
      // #0 [typeck] type-checking `main`
      pattern: /^#(\d{1,5}) (\[\w+\] .*)/,
      read: ([, number, text = ""]) => ({
        type: "entry",
        number: Number(number),
        text,
        innermostFirst: true,
      }),
    },
    { pattern: /^note: rustc \d.{1,80} running on /, read: () => ({ type: "note", tool: "rustc" }) },
  ],
  longLines: [
    { start: /^(?:thread|task) '[^']{1,80}'/, end: /\.rs:[\d:]+$/ },
    {
      start:
        /^(?:\d{1,5}:(?: |$)|error: internal compiler|#\d+ \[|note: |stack backtrace:|\[\.\.\. omitted|end of query stack)/,
    },
  ],
};
