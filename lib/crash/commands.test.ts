import { expect, test } from "vitest";
import { findCommands, splitCommand } from "./commands";

test.each([
  [String.raw`opt "a b.ll" -passes='x(y)' c\ d`, ["opt", "a b.ll", "-passes=x(y)", "c d"]],
  [String.raw`C:\b\opt.exe "C:\\my files\\a.ll"`, [String.raw`C:\b\opt.exe`, String.raw`C:\my files\a.ll`]],
  ["mlir-opt -p='builtin.module(cse{a b", ["mlir-opt", "-p=builtin.module(cse{a b"]],
])("splits %s", (command, words) => {
  expect(splitCommand(command)).toEqual(words);
});

test("finds commands behind prompts, in RUN lines, in code spans and over several lines", () => {
  const text = [
    "user@host:~/src$ ./bin/clang++-19 -O2 a.cpp",
    "; RUN: not --crash llc -mtriple=arm %s",
    "Then `opt a.ll -passes=gvn` stops.",
    "mlir-opt a.mlir \\",
    "  --cse",
    "clang crashes with -O2 on a.cpp",
    "clang version 19.1.7",
    "cmake -G Ninja ../llvm",
  ].join("\n");
  expect(findCommands(text)).toEqual([
    { command: "./bin/clang++-19 -O2 a.cpp", tool: "clang", line: 0 },
    { command: "llc -mtriple=arm %s", tool: "llc", line: 1 },
    { command: "opt a.ll -passes=gvn", tool: "opt", line: 2 },
    { command: "mlir-opt a.mlir --cse", tool: "mlir-opt", line: 3 },
  ]);
});
