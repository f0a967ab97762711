import type { Clue, Format, Position } from "./format";
import { lineBelow } from "./nearby-lines";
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

/** The error's own text follows, with no line break after it. It varies, so it gets a line of its own. */
function uncheckedError(heading: string, at: Position, distance: number): Clue {
  const detail = lineBelow(at, distance)
    .replace(/(?:PLEASE submit|Stack dump|UNREACHABLE exec|Aborted\b|#0 0x).*/, "")
    .trim();
  const cause = { kind: "fatal-error", message: detail ? `${heading}\n${detail}` : heading };
  return { type: "cause", cause, linesBelow: detail ? distance : distance - 1 };
}

export const llvmErrors: Format = {
  markers: [
    ...["UNREACHABLE", "LLVM ERROR", "error in backend", "terminate called", "uncaught exception"],
    ...["unhandled Error", "Expected<T>", "cantFail wrapped"],
  ],
  anchor:
    /UNREACHABLE executed|(?:rustc-)?LLVM ERROR: |terminate called after|Program aborted due to an|Expected<T> must be/,
  rules: [
    {
      pattern: /Program aborted due to an unhandled Error:$/,
      read: ([heading], at) => uncheckedError(heading, at, 1),
    },
    {
      // An `UNREACHABLE` line may follow the error's text.
      pattern: /Failure value returned from cantFail wrapped call$/,
      read: ([heading], at) => ({
        type: "cause",
        cause: { kind: "unreachable", message: lineBelow(at) || heading, isEcho: true },
      }),
    },
    {
      pattern: /Expected<T> must be checked before access or destruction\.$/,
      read: ([heading], at) => uncheckedError(heading, at, lineBelow(at).startsWith("Unchecked") ? 2 : 1),
    },
    {
      // UNREACHABLE executed at /s/Foo.cpp:12!
      pattern: /UNREACHABLE executed(?: at {1,4}(\S.{0,400}?):(\d{1,7})|!|$)/,
      read: readUnreachable,
    },
    {
      // LLVM ERROR: Cannot select: t7      fatal error: error in backend: bad thing
      pattern: /LLVM ERROR: |(?:fatal error: )?error in backend: /,
      read: (match) => {
        const message = messageAfter(match);
        const tool = match.input.endsWith("rustc-", match.index) ? "rustc" : undefined;
        return message ? { type: "cause", tool, cause: { kind: "fatal-error", message } } : null;
      },
    },
    {
      // terminate called after throwing an instance of 'std::bad_alloc'
      pattern: /terminate called after throwing an instance of '(.{1,300})'/,
      read: ([, type = ""], { lines, index }) => {
        const what = /^what\(\):\s+(.+)/.exec(lines[index + 1] ?? "")?.[1];
        const message = what && what !== type ? `${type}: ${what}` : type;
        // Halide's own format reads the next line.
        const isEcho = type === "Halide::InternalError";
        return { type: "cause", signal: "SIGABRT", cause: { kind: "exception", message, isEcho } };
      },
    },
    {
      // libc++abi: terminating due to uncaught exception of type std::bad_cast: std::bad_cast
      pattern: /terminating (?:with|due to) uncaught exception of type (?!Halide::InternalError: )(.+)/,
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
