import { expect, test } from "vitest";
import { projectOfRepo } from "./project";
import { findReleaseTarget } from "./release-target";
import { historyOf } from "./testing/history-of";

const HISTORIES = {
  llvm: historyOf(
    ["release/18.x", "release/19.x"],
    ["llvmorg-18.1.0", "llvmorg-18.1.8", "llvmorg-19.1.0-rc1", "llvmorg-19.1.0"],
  ),
  spirv: historyOf(["llvm_release_180"], ["v18.1.0", "v18.1.1"]),
  gcc: historyOf(["releases/gcc-13"], ["releases/gcc-13.2.0", "releases/gcc-13.3.0"]),
  julia: historyOf(["release-1.10", "release-1.11"], ["v1.10.0", "v1.11.0"]),
  calendar: undefined,
};

test.each([
  ["llvm", "19", "line release/19.x"],
  ["llvm", "19.x", "line release/19.x"],
  ["llvm", "19.1.x", "line release/19.x"],
  ["llvm", "18.1", "line release/18.x"],
  ["llvm", "18.1.0", "release llvmorg-18.1.0"],
  ["llvm", "18.1.8-1ubuntu1", "release llvmorg-18.1.8"],
  ["llvm", "19.1.0-rc1", "release llvmorg-19.1.0-rc1"],
  ["llvm", "main", "branch main"],
  ["llvm", "18.1.9", null],
  ["llvm", "19.5.x", null],
  ["llvm", "vendor/19", null],
  ["spirv", "18.1", "line llvm_release_180"],
  ["gcc", "13", "line releases/gcc-13"],
  ["gcc", "13.2", "release releases/gcc-13.2.0"],
  ["julia", "1.10.x", "line release-1.10"],
  ["julia", "1", null],
  ["calendar", "19.1.x", "line release/19.x"],
  ["calendar", "release/19.x", "line release/19.x"],
  ["calendar", "llvmorg-19.1.7", "release 19.1.7"],
  ["calendar", "19.1.0-rc2", "release 19.1.0-rc2"],
  ["calendar", "19.0.3", null],
  ["calendar", "19.1.8", null],
  ["calendar", "19.5.x", null],
  ["calendar", "23.1.40", null],
  ["calendar", "99", null],
  ["calendar", "20.0.0git", null],
] satisfies [keyof typeof HISTORIES, string, string | null][])(
  "in %s, %s is %s",
  (history, name, expected) => {
    const repo = "llvm/llvm-project";
    const target = findReleaseTarget({ ...projectOfRepo(repo, HISTORIES[history]), repo }, name);
    expect(target && `${target.kind} ${target.name}`).toBe(expected);
  },
);
