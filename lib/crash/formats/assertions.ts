import { findTool, toolName } from "@/lib/compilers";
import { functionName } from "../frames/function-name";
import type { Clue, Format } from "./format";
import { isQuotedSource } from "./quoted-cause";

type Assertion = { expression: string; tool?: string; file?: string; line?: string; signature?: string };

function assertion({ expression, tool, file, line, signature }: Assertion): Clue {
  const location = { file, line: Number(line) || null, function: signature ? functionName(signature) : null };
  return { type: "cause", tool, cause: { kind: "assertion", message: expression.trim(), location } };
}

// opt: /s/My Files/Foo.cpp:12: void llvm::Foo::run():      uClibc has a space before the number.
const PLACE =
  /(?:([\w.+-]{1,80}): |^|[\s`"'])((?:[A-Z]:[/\\]|\/)[^:`"']{0,400}?\.[A-Za-z+]{1,4}|[^\s:`"']{1,400}(?:\.[A-Za-z+]{1,4}|[/\\][a-z_]{1,40})): ?(\d{1,7}): ?/;

/** Output with no line break may run into the program's name: `Linking...opt`, `Building a.oclang`. */
function withoutRunIn(program: string): string {
  const last = program.slice(program.lastIndexOf(".") + 1);
  const names =
    last === program ? [] : [program, last, last.replace(/^(?:o|obj|c|cc|cpp)(?=clang|flang)/, "")];
  return names.find((name) => findTool(toolName(name))) ?? program;
}

/** What glibc and Android print before the word "assertion". Any of it may be missing. */
function readPlace(before: string): Omit<Assertion, "expression"> {
  const place = PLACE.exec(before.slice(0, 1000));
  if (!place) return {};
  const [whole, program, file, line] = place;
  const tool = program && withoutRunIn(program);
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
  // MSVC, MinGW, AIX and Solaris: N && "empty", file C:\s\Foo.cpp, line 12
  /, file +(?<file>[^,]{1,400}), line (?<line>\d+)(?:, function (?<signature>.{1,300}))?/,
  // musl: N && "empty" (/s/Foo.cpp: run: 12)
  / \((?<file>(?:[^\s:(]|(?<=\/[^:(]{0,400}) ){1,400}): (?<signature>[^\s:][^:]{0,300}|\S{1,300}): (?<line>\d+)\)/,
  // Emscripten: N && "empty", at: /s/Foo.cpp,12,run
  /, at: (?<file>[^,]{1,400}),(?<line>\d+),(?<signature>[\w~]{1,300})/,
];

function readAssertionFailed(text: string): Clue | null {
  for (const pattern of ENDINGS) {
    const ending = pattern.exec(text);
    if (!ending) continue;
    const expression = text.slice(0, ending.index);
    // Only the BSDs end with a full stop, and they bracket the expression.
    const isBsd = ending[0].startsWith(", function") || text[ending.index + ending[0].length] === ".";
    const isBracketed = isBsd && expression.startsWith("(") && expression.endsWith(")");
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
      // NetBSD, OpenBSD, newlib and Cygwin: assertion "N && "empty"" failed: file "Foo.cpp", line 12, function "run"
      pattern:
        /assertion "(.{1,2000}?)" failed: file "([^"]{1,400})", line (\d{1,7})(?:, function:? "?([^"]{1,1000}))?/,
      read: ([, expression = "", file, line, signature]) => assertion({ expression, file, line, signature }),
    },
    {
      // LLVM's libc: Foo.cpp:12: Assertion failed: 'N && "empty"' in function: 'void run()'
      pattern: /Assertion failed: '(.{1,2000}?)' in function: '(.{1,1000})'/,
      read: ({ 1: expression = "", 2: signature, index, input }) =>
        assertion({ ...readPlace(input.slice(0, index)), expression, signature }),
    },
    {
      // glibc, of its own checks: Fatal glibc error: malloc.c:2599 (sysmalloc): assertion failed: top == old
      pattern: /Fatal glibc error: (\S{1,400}):(\d{1,7}) \((\w{1,200})\): assertion failed: (.+)/,
      read: ([, file, line, signature, expression = ""]) => assertion({ file, line, signature, expression }),
    },
    {
      // MSVC's debug library: C:\s\vector(12) : Assertion failed: vector subscript out of range
      needsMarker: true,
      pattern: /^(.{1,400})\((\d{1,7})\) : Assertion failed: (.+)/,
      read: ([, file, line, expression = ""]) => assertion({ file, line, expression }),
    },
    {
      // QNX: In function run -- Foo.cpp:12 N && "empty" -- assertion failed
      needsMarker: true,
      pattern: /^(?:In function (.{1,1000}?) -- )?(\S{1,400}):(\d{1,7}) (.{1,2000}) -- assertion failed$/,
      read: ([, signature, file, line, expression = ""]) => assertion({ file, line, signature, expression }),
    },
    {
      // opt: /s/Foo.cpp:12: void llvm::Foo::run(): Assertion `N && "empty"' failed.
      // Foo.cpp:12: void run(): assertion "N && "empty"" failed
      // Markdown often eats the opening backtick.
      pattern: /(?:Assertion (?!fail)(?:[`'‘]{1,2}|"(?=[^"]{1,300}" failed))?|(?<=: )assertion ")/,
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
      needsMarker: true,
      pattern: /^(.{1,400}?):(\d{1,7}): (?:libc\+\+ Hardening )?assertion (.{1,500}?) failed: (.+)/,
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
      pattern: /Assertion failed: /,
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
