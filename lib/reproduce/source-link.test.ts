import { describe, expect, it } from "vitest";
import type { Build } from "@/lib/crash/types";
import { sourceLink, sourceTreeOf } from "./source-link";

const VALUE = "/src/llvm-project/llvm/lib/IR/Value.cpp";
const LLVM = "https://github.com/llvm/llvm-project/blob";

function link(tool: string, build: Partial<Build>, file = VALUE, log = "") {
  const whole = { version: null, isTrunk: false, revision: null, vendor: null, ...build };
  return sourceLink(sourceTreeOf({ tool, build: whole, log }), { file, line: 12 })?.url;
}

describe("sourceLink", () => {
  it("prefers the build's revision to its version", () => {
    expect(link("opt", { version: "15.0.0", revision: "abc1234" })).toBe(
      `${LLVM}/abc1234/llvm/lib/IR/Value.cpp#L12`,
    );
  });

  it("uses a release's tag", () => {
    expect(link("clang", { version: "19.1.7" })).toBe(`${LLVM}/llvmorg-19.1.7/llvm/lib/IR/Value.cpp#L12`);
  });

  it("follows a revision into the fork that the banner names", () => {
    const banner = "clang version 19.0.0git (https://github.com/example/llvm-fork.git abc1234def)";
    expect(link("clang", { revision: "abc1234def" }, VALUE, banner)).toBe(
      "https://github.com/example/llvm-fork/blob/abc1234def/llvm/lib/IR/Value.cpp#L12",
    );
  });

  it.each([
    ["trunk", "opt", { version: "22.0.0git", isTrunk: true }],
    ["a major version alone", "opt", { version: "15" }],
    ["a version that was never released", "opt", { version: "19.0.0" }],
    ["a vendor's version", "clang", { version: "15.0.0", vendor: "Apple" }],
    ["another compiler's version", "rustc", { version: "1.75.0" }],
  ])("names no line for %s", (_, tool, build) => {
    expect(link(tool, build)).toBe(`${LLVM}/HEAD/llvm/lib/IR/Value.cpp`);
  });

  it.each([
    ["C:\\src\\llvm-project\\clang\\lib\\Sema\\Sema.cpp", "clang/lib/Sema/Sema.cpp"],
    ["/b/build/../llvm/include/llvm/ADT/../Support/Casting.h", "llvm/include/llvm/Support/Casting.h"],
    ["mlir/lib/Pass/Pass #1.cpp", "mlir/lib/Pass/Pass%20%231.cpp"],
  ])("finds the repository's path in %s", (file, path) => {
    expect(link("opt", {}, file)).toBe(`${LLVM}/HEAD/${path}`);
  });

  it("knows rustc's and GCC's trees", () => {
    expect(link("rustc", { version: "1.75.0" }, "/rustc/0a1b/compiler/rustc_middle/src/ty/mod.rs")).toBe(
      "https://github.com/rust-lang/rust/blob/1.75.0/compiler/rustc_middle/src/ty/mod.rs#L12",
    );
    expect(link("gcc", { version: "12.2.0" }, "../../src/gcc/cp/pt.cc")).toBe(
      "https://github.com/gcc-mirror/gcc/blob/releases/gcc-12.2.0/gcc/cp/pt.cc#L12",
    );
  });

  it.each(["Value.cpp", "./stdlib/abort.c", "/b/tools/clang/include/clang/AST/StmtNodes.inc"])(
    "gives no link for %s",
    (file) => {
      expect(link("clang", { version: "19.1.7" }, file)).toBeUndefined();
    },
  );
});
