import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { constants } from "node:os";
import { expect, test } from "vitest";
import { runningOf } from "@/lib/compilers";
import { readCrashes } from "@/lib/crash";
import { fixture, FIXTURE_NAMES } from "@/lib/crash/testing/fixtures";
import { useFolder } from "@/lib/sandbox/testing/real-tools";
import type { ExpectedCrash } from "./expected-crash";
import { judgeRun, type RunResult, TIME_LIMIT } from "./judge-run";
import { SHELL_OUTCOMES, shellJudge } from "./shell-judge";

const folder = useFolder();

function statusOf(ending: string): number {
  const signal = constants.signals[(ending === TIME_LIMIT ? "SIGKILL" : ending) as "SIGKILL"];
  return signal ? 128 + signal : Number(ending.replace("exit ", ""));
}

/** The outcomes of the runs by the judge, and by the script. */
function judgeBothWays(expected: ExpectedCrash, runs: RunResult[]) {
  const calls = runs.map(({ ending, output }, index) => {
    writeFileSync(`${folder}/${index}`, output);
    return `judge ${statusOf(ending)} ${folder}/${index}; echo $?`;
  });
  const printed = execFileSync("sh", {
    input: [shellJudge(expected), ...calls].join("\n"),
    encoding: "utf8",
  });
  const named = (status: string) =>
    Object.entries(SHELL_OUTCOMES).find(([, it]) => it === Number(status))?.[0];
  return {
    judge: runs.map(
      (run) =>
        judgeRun({ ...run, hasAssertions: /Assertion|UNREACHABLE/.test(run.output) }, expected).outcome,
    ),
    script: printed.trim().split("\n").map(named),
  };
}

const LOGS = FIXTURE_NAMES.flatMap((name) => {
  const output = fixture(name);
  const [crash] = readCrashes(output);
  const tool = crash?.tool ?? "";
  const running = runningOf(tool);
  // Others show what a debugger or an editor printed, which no run does.
  if (!crash || !running || !new RegExp(running.output.crashReport, "m").test(output)) return [];
  const expected = { crashes: [crash], steps: [{ program: tool, tool, args: [] }] };
  return [{ name, expected, running, run: { ending: "exit 1", output } }];
});

test("the fixtures have crashes of each compiler that is run", () => {
  expect(new Set(LOGS.map(({ running }) => running)).size).toBe(3);
});

test.each(LOGS)(
  "$name is the same crash as itself, and the script takes no other for it",
  ({ expected, running, run }) => {
    // The script runs only on Linux.
    const others = LOGS.filter((other) => other.running === running && !other.name.startsWith("windows"));
    const { judge, script } = judgeBothWays(expected, [run, ...others.map((other) => other.run)]);
    expect([judge[0], script[0]]).toEqual(["same-crash", "same-crash"]);
    const wrong = others.filter(
      (_, index) => script[index + 1] === "same-crash" && judge[index + 1] !== "same-crash",
    );
    expect(wrong.map(({ name }) => name)).toEqual([]);
  },
);

test.each([
  ["llc", "SIGABRT", "LLVM ERROR: out of memory\nAllocation failed\nStack dump:", "cannot-tell"],
  ["llc", "SIGABRT", "terminate called after throwing an instance of 'std::bad_alloc'", "cannot-tell"],
  ["llc", "SIGABRT", "LLVM ERROR: IO failure on output stream: No space left on device", "cannot-tell"],
  ["llc", "exit 1", "==2==AddressSanitizer: hard rss limit exhausted (2000Mb vs 2108Mb)", "cannot-tell"],
  ["llc", TIME_LIMIT, "", "cannot-tell"],
  ["llc", "SIGTERM", "", "cannot-tell"],
  ["llc", "SIGSEGV", "", "same-crash"],
  ["llc", "exit 0", "", "no-crash"],
  ["llc", "exit 1", "llc: error: llc: repro.ll:3:1: error: expected type", "cannot-tell"],
  [
    "clang",
    "exit 1",
    "clang: error: unable to execute command: Killed\nclang: error: clang frontend command failed due to signal",
    "cannot-tell",
  ],
  ["clang", "exit 1", "repro.c:1:9: error: expected ';' after expression", "no-crash"],
  ["clang", "exit 1", "repro.c:1:10: fatal error: 'a.h' file not found", "cannot-tell"],
  ["gcc", "exit 1", "virtual memory exhausted: Cannot allocate memory", "cannot-tell"],
  ["gcc", "exit 4", "gcc: internal compiler error: Killed signal terminated program cc1", "cannot-tell"],
  ["gcc", "exit 1", "gcc: error: unrecognized command-line option '-fnew'", "cannot-tell"],
  ["gcc", "exit 1", "repro.c:1:9: error: expected ';' before '}' token", "no-crash"],
  ["rustc", "SIGABRT", "memory allocation of 8000000000 bytes failed", "cannot-tell"],
  ["rustc", "exit 1", "error[E0463]: can't find crate for `serde`", "cannot-tell"],
  ["rustc", "exit 1", "error[E0308]: mismatched types", "no-crash"],
])("both judge alike: %s, %s: %s", (tool, ending, output, outcome) => {
  const crashes = readCrashes("Stack dump:\n0.\tProgram arguments: tool a\nSegmentation fault");
  const { judge, script } = judgeBothWays({ crashes, steps: [{ program: tool, tool, args: [] }] }, [
    { ending, output },
  ]);
  expect([...judge, ...script]).toEqual([outcome, outcome]);
});

test("both take running out of memory for the crash only where the report ran out too", () => {
  const log = (name: string) =>
    `LLVM ERROR: out of memory\nStack dump:\n0.\tProgram arguments: clang a.c\n #0 0x0000000000401000 clang::${name}(int) (/bin/clang+0x1000)`;
  const expected = {
    crashes: readCrashes(log("Table::fill")),
    steps: [{ program: "clang", tool: "clang", args: [] }],
  };
  const runs = ["Table::fill", "Lexer::next"].map((name) => ({ ending: "SIGABRT", output: log(name) }));
  const outcomes = ["same-crash", "cannot-tell"];
  expect(judgeBothWays(expected, runs)).toEqual({ judge: outcomes, script: outcomes });
});

test("both find a crash in a member of a template", () => {
  const frames = [
    "Tree<(anonymous namespace)::Folder>::fold",
    "Tree<int>::walk",
    "Tree<int>::operator()",
  ].map((name, index) => ` #${index} 0x0000000000401000 llvm::${name}(int) (/bin/opt+0x1000)`);
  const output = ["Stack dump:", "0.\tProgram arguments: opt a.ll", ...frames].join("\n");
  const expected = { crashes: readCrashes(output), steps: [{ program: "opt", tool: "opt", args: [] }] };
  const runs = [output, output.replaceAll("Tree", "List")].map((log) => ({ ending: "SIGSEGV", output: log }));
  const outcomes = ["same-crash", "other-crash"];
  expect(judgeBothWays(expected, runs)).toEqual({ judge: outcomes, script: outcomes });
});

test("both know a message whose capitals and final mark have changed", () => {
  const log = (message: string) => `LLVM ERROR: ${message}\nStack dump:\n0.\tProgram arguments: llc a.ll`;
  const crashes = readCrashes(log("Unsupported library call operation!"));
  const run = { ending: "SIGABRT", output: log("unsupported library call operation") };
  expect(judgeBothWays({ crashes, steps: [{ program: "llc", tool: "llc", args: [] }] }, [run])).toEqual({
    judge: ["same-crash"],
    script: ["same-crash"],
  });
});
