import type { Clue, Format, Position } from "./format";
import { lineBelow } from "./nearby-lines";
import { isQuotedSource } from "./quoted-cause";
import { signalDescribed } from "./signals";

// Nothing, or the end of a location, a program's name or an error's code. In a sentence, a word stands here.
const LEAD_IN = /(?:^|[:\])*=!-] ?|\berror )$/;
const AFTER_ERROR = /(?:error(?: #?[A-Z]*\d+)?|\.\w{1,5}[:(][\d:,]+\)?) ?: \**$/i;

function readInternalError({ 0: words, index, input }: RegExpExecArray, at: Position): Clue | null {
  const before = input.slice(Math.max(0, index - 400), index);
  const rest = input
    .slice(index + words.length, index + 2000)
    .replace(/\*\*.*| ={3,}$| \[[^[\]]{1,400}proj\]$/, "")
    .trimEnd();
  const detail = /^(?: \([\w ]{1,40}\))? ?(?::| - )\s*(.*)/.exec(rest)?.[1];
  // With no colon after them, the words may be a title.
  const isPrinted = detail === undefined ? AFTER_ERROR.test(before) : LEAD_IN.test(before);
  if (!isPrinted || isQuotedSource(before)) return null;
  // MSVC: (compiler file 'msc1.cpp', line 1587)
  const [, file, line] = /^\(compiler file '(.{1,400})', line (\d+)\)/.exec(lineBelow(at)) ?? [];
  const message = (detail === "" && !file ? lineBelow(at) : detail) || `${words}${rest}`.replace(/[.:]$/, "");
  return {
    type: "cause",
    tool: before.endsWith("IGC: ") ? "igc" : undefined,
    signal: signalDescribed(message),
    linesBelow: file ? 1 : 0,
    cause: { kind: "internal-error", message, location: { file, line: Number(line) || null }, isEcho: true },
  };
}

/** The last resort, for Intel's graphics compiler and for any compiler that has no format here. */
export const otherCompilers: Format = {
  markers: ["ompiler error", "ompiler Error", "COMPILER ERROR", "CompilerError", "C1001"],
  rules: [
    {
      // IGC: Internal Compiler Error: Segmentation violation      a.cpp(3): fatal error C1001: Internal compiler error.
      pattern:
        /[Ii]nternal ?[Cc]ompiler ?[Ee]rror|INTERNAL COMPILER ERROR|An internal error has occurred in the compiler/,
      read: readInternalError,
    },
  ],
};
