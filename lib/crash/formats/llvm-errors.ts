import type { Clue, Format, Position } from "./format";
import { isQuotedSource, messageAfter } from "./quoted-cause";

// A fence, a command, a build tool's progress, a diagnostic and its source line, or a sentence that introduces the log.
const NOT_A_MESSAGE =
  /^(?:```|~~~|[$%>#+[(<]|\.{0,2}\/|\d+ (?:warning|error|\|)|\||\^|make\b|ninja\b|FAILED|\S+ -{1,2}\w)|\b(?:warning|error|note): |[:;{}]$/;

function readUnreachable({ 1: file, 2: line, index, input }: RegExpExecArray, at: Position): Clue | null {
  const before = input.slice(0, index).trim();
  if (isQuotedSource(before)) return null;
  // A title has both lines in one.
  const inline = /^[A-Z][^`]*!$/.test(before) ? before : "";
  const above = before ? inline : (at.lines[at.index - 1] ?? "");
  const isEcho = /LLVM ERROR: |Assertion .{1,500} failed/.test(above.slice(0, 2000));
  const message = above && above.length < 500 && !NOT_A_MESSAGE.test(above) ? above : null;
  const location = file ? { file, line: Number(line) } : undefined;
  return {
    type: "cause",
    linesAbove: message && !before ? 1 : 0,
    cause: { kind: "unreachable", message, location, isEcho },
  };
}

export const llvmErrors: Format = {
  markers: ["UNREACHABLE", "LLVM ERROR", "error in backend", "terminate called", "uncaught exception"],
  rules: [
    {
      // UNREACHABLE executed at /s/Foo.cpp:12!
      pattern: /UNREACHABLE executed(?: at {1,4}(\S{1,400}):(\d{1,7})|!|$)/,
      read: readUnreachable,
    },
    {
      // LLVM ERROR: Cannot select: t7      fatal error: error in backend: bad thing
      pattern: /LLVM ERROR: |(?:fatal error: )?error in backend: /,
      read: (match) => {
        const message = messageAfter(match);
        return message ? { type: "cause", cause: { kind: "fatal-error", message } } : null;
      },
    },
    {
      // terminate called after throwing an instance of 'std::bad_alloc'
      pattern: /^terminate called after throwing an instance of '(.{1,300})'/,
      read: ([, type = ""], { lines, index }) => {
        const what = /^what\(\):\s+(.+)/.exec(lines[index + 1] ?? "")?.[1];
        const message = what && what !== type ? `${type}: ${what}` : type;
        return { type: "cause", signal: "SIGABRT", cause: { kind: "exception", message } };
      },
    },
    {
      // libc++abi: terminating due to uncaught exception of type std::bad_cast: std::bad_cast
      pattern: /terminating (?:with|due to) uncaught exception of type (.+)/,
      read: ([, message = ""]) => ({
        type: "cause",
        signal: "SIGABRT",
        cause: { kind: "exception", message },
      }),
    },
  ],
  longLines: [
    { start: /^UNREACHABLE executed/, end: /!$/ },
    { start: /^(?:LLVM ERROR|fatal error): / },
    // The nodes under "Cannot select".
    { start: /^(?:(?:t\d+|0x[\da-f]+): \S+ = |In function: )/ },
  ],
};
