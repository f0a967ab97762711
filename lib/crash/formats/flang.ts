import type { Format } from "./format";

export const flang: Format = {
  markers: ["fatal internal error: ", "not yet implemented: "],
  anchor: /fatal internal error: /,
  rules: [
    {
      // fatal internal error: CHECK(scope) failed at /s/flang/lib/Semantics/scope.cpp(12)
      pattern: /fatal internal error: (.+)/,
      read: ([, text = ""]) => {
        const place = / at (\S{1,400}|(?:[A-Z]:|\/)[^()]{1,400})\((\d{1,7})\)$/.exec(text);
        const location = place ? { file: place[1], line: Number(place[2]) } : undefined;
        return {
          type: "cause",
          cause: { kind: "fatal-error", message: text.slice(0, place?.index), location },
        };
      },
    },
    {
      // error: loc("a.f90":3:1): /s/flang/lib/Lower/Bridge.cpp:12: not yet implemented: coarrays
      pattern: /^error: loc\(.{1,400}\): (\S{1,400}):(\d{1,7}): (not yet implemented: .+)/,
      read: ([, file, line, message = ""]) => ({
        type: "cause",
        cause: { kind: "fatal-error", message, location: { file, line: Number(line) } },
      }),
    },
    {
      pattern: /^LLVM ERROR: aborting$/,
      read: () => ({ type: "cause", cause: { kind: "fatal-error", message: "aborting", isEcho: true } }),
    },
  ],
  longLines: [{ start: /^fatal internal error: /, end: /\(\d+\)$/ }],
};
