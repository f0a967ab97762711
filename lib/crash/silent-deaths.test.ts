import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { describePasted, readPaste } from "@/lib/match";
import { signCrash } from "@/lib/signature/sign-crash";
import { readCrashes } from "./read-crashes";
import { fixture, FIXTURE_NAMES } from "./testing/fixtures";

const SILENT = FIXTURE_NAMES.filter((name) => name.startsWith("silent-"));
const WITH_BACKTRACE = [
  "clang-parser-entries",
  "clang-error-in-backend",
  "clang-left-files",
  "llc-cannot-select",
  "opt-new-pass-manager",
  "opt-ir-verifier",
  "gcc-internal-error",
  "gcc-segfault",
  "rustc-internal-error",
];
const NOISE = [
  "",
  "\n",
  "[12/80] Building C object x.c.o\n",
  "x.c:1:2: warning: unused variable 'v'\n".repeat(20),
];

const lines = (...rows: string[]) => `${rows.join("\n")}\n`;
const outline = (log: string) =>
  readCrashes(log).map((crash) => [crash.tool, crash.kind, crash.frames.length]);
const dump = (file: string, program = "clang") =>
  lines(
    "Stack dump:",
    `0.\tProgram arguments: ${program} -c ${file}`,
    "1.\tOptimizer",
    "#0 0x00001000 llvm::Fold::run()",
  );
const SUMMARY = "error: clang frontend command failed with exit code 139 (use -v to see invocation)";

test.each(SILENT)("%s has a broad signature", (name) => {
  expect(readCrashes(fixture(name)).map((crash) => signCrash(crash).broadReason)).toEqual([
    expect.stringContaining("no backtrace"),
  ]);
});

test("any two logs in a row are two crashes", () => {
  for (const silent of SILENT)
    for (const other of [...SILENT, ...WITH_BACKTRACE])
      for (const pair of [
        [silent, other],
        [other, silent],
      ]) {
        const logs = pair.map(fixture);
        expect.soft(outline(logs.join("")), pair.join(", then ")).toEqual(logs.flatMap(outline));
      }
});

test("each silent death among other logs is counted once", () => {
  const piece = fc.tuple(fc.constantFrom(...SILENT, ...WITH_BACKTRACE), fc.constantFrom(...NOISE));
  fc.assert(
    fc.property(fc.array(piece, { minLength: 1, maxLength: 6 }), (pieces) => {
      const deaths = readCrashes(pieces.map(([name, noise]) => fixture(name) + noise).join("")).filter(
        ({ kind, frames }) => kind === "signal" && frames.length === 0,
      );
      expect(deaths).toHaveLength(pieces.filter(([name]) => SILENT.includes(name)).length);
    }),
    { seed: 19, numRuns: 200 },
  );
});

describe("the lines that follow a backtrace are part of its crash", () => {
  test.each([
    [
      "the driver's and Make's",
      dump("a.c") + lines(`clang: ${SUMMARY}`, "make: *** [Makefile:2: a.o] Error 139"),
    ],
    ["a driver's with another name", dump("a.c", "/usr/bin/c++") + lines(`c++: ${SUMMARY}`)],
    ["the shell's", dump("a.ll", "llc") + lines("a.sh: line 4: 77 Segmentation fault      llc -c a.ll")],
    ["the driver's, of its linker", dump("a.o", "ld.lld") + fixture("silent-clang-linker")],
  ])("%s", (_, log) => {
    expect(readCrashes(log)).toHaveLength(1);
  });

  test("also where a parallel build prints two crashes in turns", () => {
    const endings = [
      `clang: ${SUMMARY}`,
      `clang: ${SUMMARY}`,
      "make: *** [b.o] Error 139",
      "make: *** [a.o] Error 139",
    ];
    expect(readCrashes(dump("a.c") + dump("b.c") + lines(...endings))).toMatchObject([
      { source: "a.c" },
      { source: "b.c" },
    ]);
  });

  test("and where a report repeats them in a sentence or a block", () => {
    const report = lines(
      `It says \`clang: ${SUMMARY}\`.`,
      "```",
      `clang: ${SUMMARY}`,
      "```",
      "```",
      dump("a.c"),
      "```",
    );
    expect(readCrashes(report)).toMatchObject([{ source: "a.c" }]);
  });
});

test.each([
  lines("$ clang -O2 a.c", "$ ./a.out", "Segmentation fault (core dumped)"),
  lines("$ clang -O2 a.c && ./a.out", "Segmentation fault (core dumped)"),
  lines("$ lli a.ll", "Segmentation fault (core dumped)"),
  lines("test.sh: line 4: 77 Segmentation fault      ./a.out a.c"),
  lines("clang a.c -o a", "./a", "make: *** [Makefile:4: check] Segmentation fault"),
  lines("gcc -O2 t.c -o check", "./check", "make: *** [Makefile:3: check] Segmentation fault (core dumped)"),
  lines("gcc -O2 t.c -o t.exe", "ok 1", "make: *** [Makefile:3: t.exe] Error 139"),
  lines("clang: error: linker command failed with exit code 1 (use -v to see invocation)"),
  lines(
    "clang: error: unable to execute command: Killed",
    "clang: error: linker command failed due to signal",
  ),
  lines("collect2: fatal error: ld terminated with signal 9 [Killed]"),
])("a program's death, or a killed linker, is no crash (%#)", (log) => {
  expect(readCrashes(log)).toEqual([]);
});

test.each([
  lines("$ llc a.ll", "Segmentation fault (core dumped)"),
  lines(
    "FAILED: [code=139] a.o",
    "ccache /usr/bin/c++ -c a.cc",
    "a.cc:1:2: warning: x",
    "Segmentation fault",
  ),
  lines("  CC      lib/a.o", "make[2]: *** [scripts/Makefile.build:243: lib/a.o] Error 139"),
  lines("llc a.ll -o a.s", "make: *** [Makefile:2: a.s] Segmentation fault"),
])("a compiler's death is one (%#)", (log) => {
  expect(readCrashes(log)).toMatchObject([{ kind: "signal", signal: "SIGSEGV" }]);
});

test.each([
  lines("c++: fatal error: Killed signal terminated program cc1plus", "compilation terminated."),
  lines("g++: internal compiler error: Killed (program cc1plus)"),
  lines(
    "clang: error: unable to execute command: Killed",
    "clang: error: clang frontend command failed due to signal (use -v to see invocation)",
  ),
  lines("a.sh: line 4: 77 Killed                  clang -c a.c"),
  lines("$ llc a.ll", "Killed"),
  lines("clang -c a.c -o a.o", "make: *** [Makefile:2: a.o] Killed"),
  lines("clang -c a.c -o a.o", "Killed", "make: *** [Makefile:2: a.o] Error 137"),
  lines("process didn't exit successfully: `rustc a.rs` (signal: 9, SIGKILL: kill)"),
])("a killed compiler is one crash, alone or after another (%#)", (log) => {
  expect(readCrashes(log)).toMatchObject([{ kind: "signal", signal: "SIGKILL" }]);
  expect(readCrashes(fixture("opt-new-pass-manager") + log)).toHaveLength(2);
});

test.each([
  (name: string) => lines(`a.sh: line 4: 77 Segmentation fault      clang -c ${name}.c`),
  (name: string) => lines(`$ llc ${name}.ll`, "Segmentation fault (core dumped)"),
  (name: string) => lines(`  CC      ${name}.o`, `make: *** [Makefile:2: ${name}.o] Error 139`),
  (name: string) => lines(`FAILED: ${name}.o`, `clang -c ${name}.c -o ${name}.o`, `clang: ${SUMMARY}`),
  (name: string) =>
    lines(
      `clang -c ${name}.c -o ${name}.o`,
      `clang: ${SUMMARY}`,
      `make: *** [Makefile:2: ${name}.o] Error 1`,
    ),
  (name: string) =>
    lines(
      `gcc -c ${name}.c`,
      "gcc: internal compiler error: Segmentation fault signal terminated program cc1",
    ),
  (name: string) =>
    lines(
      `[ 10%] Building C object ${name}.c.o`,
      `clang: ${SUMMARY}`,
      `make[2]: *** [build.make:76: ${name}.c.o] Error 1`,
    ),
  (name: string) =>
    lines(
      `process didn't exit successfully: \`rustc ${name}.rs\` (signal: 11, SIGSEGV: invalid memory reference)`,
    ),
])("silent deaths on different files stay two (%#)", (logOf) => {
  const identities = readPaste(logOf("lexer") + logOf("parser")).crashes.map(
    (pasted) => describePasted(pasted).identity,
  );
  expect(new Set(identities).size).toBe(2);
});
