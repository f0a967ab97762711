import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { planRun } from "./plan-run";
import { toShellCommand } from "./read-invocation";
import { crashWith, reproducerWith } from "./testing/crashes";

const commandFor = (posted: string, language = "llvm") =>
  toShellCommand(planRun(reproducerWith(posted, { language }), []).invocations);

describe("the command for a reproducer", () => {
  it.each([
    ["/build/bin/opt -passes=sroa /tmp/big.ll -o /tmp/out.bc", "opt -passes=sroa repro.ll"],
    ["llc -mtriple=riscv64 < input.ll", "llc -mtriple=riscv64 repro.ll"],
    ["llc a.ll # or with -O0", "llc repro.ll"],
    ["llc a.ll prints:", "llc repro.ll"],
    ["llc -O0", "llc -O0 repro.ll"],
    ["opt -S %s | FileCheck %s", "opt -S repro.ll"],
    ["opt -O2 a.ll | llc -O0", "opt -O2 repro.ll -o - | llc -O0"],
    ["C:\\llvm\\bin\\llc.exe C:\\work\\a.ll", "llc repro.ll"],
  ])("makes %s portable", (posted, expected) => {
    expect(commandFor(posted)).toBe(expected);
  });

  it("drops what Compiler Explorer added", () => {
    const posted =
      "/opt/compiler-explorer/clang-trunk/bin/clang++ -g -o /app/output.s -mllvm --x86-asm-syntax=intel -fno-verbose-asm -S --gcc-toolchain=/opt/gcc -fcolor-diagnostics -std=c++20 <source>";
    expect(commandFor(posted, "cpp")).toBe("clang++ -g -S -std=c++20 repro.cpp");
  });

  it("keeps C as C, though the text reads as C++", () => {
    expect(commandFor("clang -O2 a.c", "cpp")).toBe("clang -O2 repro.c");
  });

  it("spells out a test's name for the compiler", () => {
    expect(commandFor("%clang_cc1 -fsyntax-only %s", "c")).toBe("clang -cc1 -fsyntax-only repro.c");
  });

  it.each([
    "clang a.c && touch other",
    "clang a.c ; touch other",
    "clang a.c | sh",
    "clang a.c > notes",
    "clang a.c -o notes -MF notes @flags -B. -fplugin=./a.so -wrapper sh,a.c",
    "clang a.c -Xclang -load -Xclang ./a.so",
  ])("keeps only the compilation of %s", (posted) => {
    expect(commandFor(posted, "c")).toBe("clang repro.c");
  });

  it.each(["touch a.c", "sh -c clang", "$(clang) a.c"])("gives none for %s", (posted) => {
    expect(commandFor(posted, "c")).toBe("");
  });

  it("reaches the compiler word for word through a real shell", () => {
    const word = fc.string({ unit: fc.constantFrom(..."a$`'\"\\ *?~!#;&|<>(){}[]=é"), maxLength: 12 });
    const property = fc.property(fc.array(word, { minLength: 1, maxLength: 20 }), (args) => {
      const line = toShellCommand([{ program: "opt", tool: "clang", args }]);
      const printed = execFileSync("sh", ["-c", `opt() { printf '%s\\n' "$@"; }; ${line}`], {
        encoding: "utf8",
      });
      expect(printed).toBe(`${args.join("\n")}\n`);
    });
    fc.assert(property, { seed: 1, numRuns: 40 });
  });

  it("borrows the crash's command only when that tool reads the language", () => {
    const crashes = [crashWith({ command: "/bin/clang -O2 -c big.c" })];
    const borrowed = (language: string) =>
      toShellCommand(planRun(reproducerWith(null, { language }), crashes).invocations);
    expect(borrowed("c")).toBe("clang -O2 -c repro.c");
    expect(borrowed("llvm")).toBe("");
  });

  it("matches several files to the command by name", () => {
    const files = [{ name: "a.h" }, { name: "src/main.cpp" }].map((file) => ({ ...file, language: "cpp" }));
    const { invocations } = planRun(reproducerWith("clang++ -include a.h /src/main.cpp", ...files), []);
    expect(toShellCommand(invocations)).toBe("clang++ -include a.h main.cpp");
  });
});

it("gives files distinct names that stay in the folder and are no flags", () => {
  const names = ["../../.profile", "-rf", 'a"\r\nb.c', null, null].map((name) => ({ name }));
  const { files } = planRun(reproducerWith(null, ...names), []);
  expect(files.map(({ name }) => name)).toEqual(["profile", "rf", "a___b.c", "repro.ll", "5-repro.ll"]);
});
