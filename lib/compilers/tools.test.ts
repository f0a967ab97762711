import { expect, test } from "vitest";
import { explorerReleaseId, familyOf, findTool, toolName, upstreamOf } from "./tools";

test.each([
  ["/usr/bin/clang++-19", "clang", "llvm", "llvm/llvm-project"],
  ["C:\\LLVM\\bin\\lld-link.exe", "lld", "llvm", "llvm/llvm-project"],
  ["llvm-link", "llvm-link", "llvm", "llvm/llvm-project"],
  ["triton-opt", "triton-opt", "llvm", undefined],
  ["gfortran-12", "gcc", "gcc", "gcc-mirror/gcc"],
  ["arm-none-eabi-g++", "gcc", "gcc", "gcc-mirror/gcc"],
  ["swift-frontend", "swift", "swift", "swiftlang/swift"],
  ["rustdoc", "rustdoc", "rustc", "rust-lang/rust"],
  ["ldc2", "ldc2", "llvm", undefined],
])("%s is %s", (program, tool, family, repo) => {
  expect(toolName(program)).toBe(tool);
  expect(familyOf(tool)).toBe(family);
  expect(upstreamOf({ tool, build: { vendor: null } })?.repo).toBe(repo);
});

test.each([
  ["clang", 18, true, "clang181assert"],
  ["clang", 17, true, "clang170assert"],
  ["clang", 17, false, "clang1701"],
  ["llc", 22, true, "llc2210assert"],
  ["opt", 19, true, "opt1910"],
  ["llc", 99, false, null],
  ["mlir-opt", 19, true, null],
])("Compiler Explorer's %s %i, assertions %s, is %s", (tool, major, wantsAssertions, id) => {
  const builds = findTool(tool)?.explorer?.[0];
  expect(builds && explorerReleaseId(builds, major, wantsAssertions)).toBe(id);
});
