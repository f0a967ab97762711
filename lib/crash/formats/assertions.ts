import { functionName } from "../frames/function-name";
import type { Clue, Format } from "./format";
import { isQuotedSource } from "./quoted-cause";

type Assertion = { expression: string; tool?: string; file?: string; line?: string; signature?: string };

function assertion({ expression, tool, file, line, signature }: Assertion): Clue {
  const location = { file, line: Number(line) || null, function: signature ? functionName(signature) : null };
  return { type: "cause", tool, cause: { kind: "assertion", message: expression.trim(), location } };
}

// opt: /s/Foo.cpp:12: void llvm::Foo::run():
const PLACE = /(?:^|[\s`"'])(?:([\w.+-]{1,80}): )?((?:[A-Z]:)?[^\s:`"']{1,400}):(\d{1,7}): ?/;

/** What glibc and Android print before the word "assertion". Any of it may be missing. */
function readPlace(before: string): Omit<Assertion, "expression"> {
  const place = PLACE.exec(before.slice(0, 1000));
  if (!place) return {};
  const [whole, tool, file, line] = place;
  const signature = before
    .slice(place.index + whole.length)
    .trimEnd()
    .replace(/:$/, "");
  return { tool, file, line, signature };
}

/** What follows `Assertion failed: `, by the ending that each C library gives it. */
const ENDINGS = [
  // macOS and the BSDs: (N && "empty"), function run, file Foo.cpp, line 12.
  /, function (?<signature>[^,]{1,300}), file (?<file>[^,]{1,400}), line (?<line>\d+)/,
  // MSVC: N && "empty", file C:\s\Foo.cpp, line 12
  /, file (?<file>[^,]{1,400}), line (?<line>\d+)/,
  // musl: N && "empty" (/s/Foo.cpp: run: 12)
  / \((?<file>[^\s:(]{1,400}): (?<signature>\S{1,300}): (?<line>\d+)\)/,
];

function readAssertionFailed(text: string): Clue | null {
  for (const pattern of ENDINGS) {
    const ending = pattern.exec(text);
    if (!ending) continue;
    const expression = text.slice(0, ending.index);
    const isBracketed = ending[0].startsWith(", function") && expression.startsWith("(");
    return assertion({ ...ending.groups, expression: isBracketed ? expression.slice(1, -1) : expression });
  }
  // With the ending cut off, only the quoted text shows that this is no sentence about an assertion.
  const cut = /^(\(?)(.*&& ?"[^"]*"\)?)/.exec(text.slice(0, 1000));
  if (!cut?.[2]) return null;
  return assertion({ expression: cut[1] ? cut[2].replace(/\)$/, "") : cut[2] });
}

export const assertions: Format = {
  markers: ["Assertion", "assertion"],
  rules: [
    {
      // opt: /s/Foo.cpp:12: void llvm::Foo::run(): Assertion `N && "empty"' failed.
      // Foo.cpp:12: void run(): assertion "N && "empty"" failed
      // Markdown often eats the opening backtick.
      pattern: /\b(?:Assertion (?!fail)(?:[`'‘]{1,2}|"(?=[^"]{1,300}" failed))?|(?<=: )assertion ")/,
      read: ({ 0: opening, index, input }) => {
        const before = input.slice(0, index);
        if (isQuotedSource(before)) return null;
        const rest = input.slice(index + opening.length);
        const end = /(?:['’]`?|[`"]) failed/.exec(rest)?.index;
        const place = readPlace(before);
        const isQuoted = opening !== "Assertion " || /^[^`]{1,2000}?' failed/.test(rest);
        if (!place.file && (end === undefined || !isQuoted)) return null;
        return assertion({ ...place, expression: rest.slice(0, end).replace(/['’](?: f\w*)?$/, "") });
      },
    },
    {
      // libc++: /s/vector:12: assertion __n < size() failed: vector[] index out of bounds
      pattern: /^(\S{1,400}):(\d{1,7}): (?:libc\+\+ Hardening )?assertion (.{1,500}?) failed: (.+)/,
      read: ([, file, line, condition, text]) =>
        assertion({ file, line, expression: `${condition} && "${text}"` }),
    },
    {
      // Abseil: assert.h assertion failed at Foo.cpp:12 in void llvm::Foo::run(): N && "empty"
      pattern: /assert\.h assertion failed at (\S{1,400}):(\d{1,7}) in (.{1,2000}?[^:]): (.+)/,
      read: ([, file, line, signature, expression = ""]) => assertion({ file, line, signature, expression }),
    },
    {
      // Windows dialogs and MinGW, under `File: C:\s\Foo.cpp, Line 12`
      pattern: /^Expression: (.+)/,
      read: ([, expression = ""], { lines, index }) => {
        const above = lines.slice(Math.max(0, index - 4), index).join("\n");
        const place = /^File: (.{1,400}?)(?:, Line |\nLine: )(\d+)/m.exec(above);
        return place && assertion({ file: place[1], line: place[2], expression });
      },
    },
    {
      pattern: /\bAssertion failed: /,
      read: ({ 0: opening, index, input }) =>
        isQuotedSource(input.slice(0, index))
          ? null
          : readAssertionFailed(input.slice(index + opening.length)),
    },
  ],
  longLines: [
    {
      start: /^[\w.+-]{1,80}:(?: \S{0,400}[/\\]\S{0,400}$| \S{1,400}\.\w{1,3}:\d+:(?! error| warning|\d))/,
      end: / failed\.?$/,
      breaksAnywhere: true,
    },
    {
      start: /^(?:[\w.+-]{1,80}:$|\S{1,400}\.\w{1,3}:\d+:(?: |$)|Assertion `)/,
      end: / failed\.?$/,
      breaksAnywhere: true,
      isWeak: true,
    },
    { start: /^Assertion failed:/, end: /(?:, line \d+\.?|: \d+\))$/ },
  ],
};
