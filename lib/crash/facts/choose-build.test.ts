import { expect, test } from "vitest";
import { readCrashes } from "../read-crashes";
import { fixture } from "../testing/fixtures";

const lines = (...rows: string[]) => rows.join("\n");
const dump = (program: string, address = "https://github.com/llvm/llvm-project/issues/") =>
  lines(
    `PLEASE submit a bug report to ${address} and include the crash backtrace.`,
    "Stack dump:",
    `0.\tProgram arguments: ${program} -c a.c -I/opt/rocm/include`,
    "1.\tOptimizer",
  );
const buildOf = (log: string) => readCrashes(log)[0]?.build;
const NIX = `/nix/store/${"a1".repeat(16)}`;
const GCC_ERROR = "internal compiler error: in fold, at fold.cc:9";
const PANIC = "thread 'rustc' panicked at compiler/rustc_middle/src/a.rs:1:2:\nno type";
const SIL = lines(
  "SIL verification failed: not an address: isAddress()",
  ...Array<string>(20).fill("  %1 = load %0"),
);

test.each([
  ["Android", dump("/sdk/ndk/28.0.1/toolchains/llvm/prebuilt/linux-x86_64/bin/clang-19")],
  ["Android", dump(String.raw`C:\sdk\toolchains\llvm\prebuilt\windows-x86_64\bin\clang.exe`)],
  ["Android", dump("clang-19", "https://github.com/android-ndk/ndk/issues")],
  ["AMD", dump("/opt/rocm-6.4.0/lib/llvm/bin/clang-19")],
  [
    "AMD",
    lines(
      "clang version 14.0.0 (https://github.com/RadeonOpenCompute/llvm-project roc-5.2.0)",
      dump("clang"),
    ),
  ],
  [
    "AMD",
    lines(
      dump("clang-19"),
      "clang: error: clang frontend command failed with exit code 139",
      "",
      "",
      "",
      "InstalledDir: /opt/rocm/llvm/bin",
    ),
  ],
  ["Intel", dump("/opt/intel/oneapi/compiler/2025.0/bin/compiler/clang")],
  [null, dump("/usr/bin/clang-19")],
  [null, lines("It is clang version 19.1.7 on an AMD machine.", dump("clang"))],
])("the vendor is %s (%#)", (vendor, log) => {
  expect(buildOf(log)?.vendor).toBe(vendor);
});

test.each([
  ["19.1.7", dump(`${NIX}-clang-19.1.7/bin/clang`)],
  ["21.0.0git", lines("Emscripten 4.0.9 (clang 21.0.0git)", dump("clang"))],
  [
    "17",
    lines(
      dump("index"),
      " #0 0x00007f0000000001 clang::f() (/lib/libclang.so.13+0x1)",
      " #1 0x00007f0000000002 llvm::g() (/lib/libLLVM-17.so+0x2)",
    ),
  ],
  ["13", `/usr/include/c++/13/bits/move.h:2:1: ${GCC_ERROR}`],
  ["14.2.0", lines(`a.c:2:1: ${GCC_ERROR}`, "0xa1b2c3 fold()", "../../gcc-14.2.0/gcc/fold.cc:9")],
  [
    "15.2.0",
    lines(
      `a.c:2:1: ${GCC_ERROR}`,
      "/usr/libexec/gcc/x86_64-linux-gnu/15.2.0/cc1 -quiet a.c",
      "Please submit a full bug report.",
    ),
  ],
  [
    "14",
    lines(
      "gcc version 13.2.0",
      `a.c:2:1: ${GCC_ERROR}`,
      "See <file:///usr/share/doc/gcc-14/README.Bugs> for instructions.",
    ),
  ],
  [
    "6.0-dev",
    lines(
      "Swift version 5.10 works.",
      SIL,
      "1.\tSwift version 6.0-dev (LLVM 0a1b2c3d, Swift 1a2b3c4d)",
      "2.\tCompiling with effective version 5.10",
    ),
  ],
  [
    "6.1",
    lines(
      SIL,
      "Stack dump:",
      "0.\tProgram arguments: sil-opt a.sil",
      "1.\tSwift version 6.1 (swift-6.1-RELEASE)",
    ),
  ],
  [
    "6.0.3",
    lines(
      SIL,
      "Stack dump:",
      "0.\tProgram arguments: /opt/swift-6.0.3-RELEASE/usr/bin/swift-frontend -c a.swift",
    ),
  ],
])("the version is %s (%#)", (version, log) => {
  expect(buildOf(log)?.version).toBe(version);
});

test.each([
  ["the GCC that is being built", `../../gcc-14.2.0/gcc/a.cc:2:1: ${GCC_ERROR}`],
  ["the Clang that made the input", lines('!0 = !{!"clang version 17.0.6"}', dump("opt"))],
  ["the machine's Clang, for Triton", lines("clang version 14.0.0", fixture("python-faulthandler"))],
  ["PyTorch's list", lines("GCC version: 11.4.0", "Clang version: 14.0.0", "LLVM ERROR: no type")],
  ["Clang, for Go", lines("clang version 14.0.0", "./a.go:1:2: internal compiler error: no type")],
  ["Clang, for its linker", lines(fixture("silent-clang-linker"), "clang version 14.0.0")],
  [
    "rustc's LLVM, for Clang",
    lines("rustc 1.80.0 (0a1b2c3d4 2024-07-21)", "LLVM version: 18.1.7", dump("clang")),
  ],
])("the version of %s is not taken", (_, log) => {
  expect(buildOf(log)?.version).toBeNull();
});

test.each([
  ["2024-05-31", lines("rustc 1.80.0-nightly (ada5e2c7b 2024-05-31)", PANIC)],
  [undefined, lines("rustc 1.80.0 (0a1b2c3d4 2024-07-21)", PANIC)],
  ["2024-09-01", lines("gcc version 15.0.0 20240901 (experimental) (GCC)", `a.c:2:1: ${GCC_ERROR}`)],
  ["2025-03-01", dump("/opt/compiler-explorer/clang-trunk-20250301/bin/clang")],
  ["2025-03-01", lines("Ubuntu clang version 21.0.0 (++20250301042202+0a1b2c3d4e5f-1~exp1)", dump("clang"))],
  [undefined, lines("Ubuntu clang version 19.1.7 (++20250114103320+0a1b2c3d4e5f-1~exp1)", dump("clang"))],
  [
    "2025-03-01",
    lines(
      "Julia Version 1.13.0-DEV.1",
      "Commit 0a1b2c3d4e (2025-03-01 12:00 UTC)",
      fixture("julia-internal-error"),
    ),
  ],
])("the day of the build is %s (%#)", (day, log) => {
  expect(readCrashes(log)).toHaveLength(1);
  expect(buildOf(log)?.day).toBe(day);
});

test.each([
  [
    "1.80.0",
    "18.1.7",
    lines(
      "rustc 1.80.0 (0a1b2c3d4 2024-07-21)",
      "release: 1.80.0",
      "LLVM version: 18.1.7",
      "",
      PANIC,
      "note: rustc 1.80.0 (0a1b2c3d4 2024-07-21) running on x86_64-unknown-linux-gnu",
    ),
  ],
  [
    "1.10.4",
    "15.0.7",
    lines(
      "Julia Version 1.10.4",
      "Platform Info:",
      "  LLVM: libLLVM-15.0.7 (ORCJIT, skylake)",
      "",
      fixture("julia-llvm-error"),
    ),
  ],
  [null, "18.1", fixture("julia-llvm-error")],
])("version %s ships LLVM %s", (version, llvm, log) => {
  expect(buildOf(log)).toMatchObject({ version, basedOn: { family: "llvm", version: llvm } });
});

test.each([
  ["https://github.com/llvm/llvm-project.git", "0a1b2c3d4e"],
  ["git@github.com:someone/clangir", "0a1b2c3d4e"],
  ["https://github.com/conda-forge/clangdev-feedstock", null],
  ["https://github.com/msys2/MINGW-packages", null],
])("a build from %s has the revision %s", (origin, revision) => {
  const log = lines(`clang version 22.1.0 (${origin} 0a1b2c3d4e)`, dump("clang"));
  expect(buildOf(log)).toMatchObject({ version: "22.1.0", revision });
});
