import { split } from "shlex";
import { expect, it } from "vitest";
import { leavesOf } from "@/lib/crash/pipelines/parse-pipeline";
import { passesInCommand } from "@/lib/crash/pipelines/passes-in-command";
import { commandUpToCrash } from "./up-to-crash";

const FILES = [
  { name: "repro.mlir", language: "mlir", text: "" },
  { name: "repro.ll", language: "llvm", text: "" },
];

function upTo(command: string, crashed: string) {
  const passes = passesInCommand(command);
  for (const pass of leavesOf(passes)) pass.crashed = pass.name === crashed;
  const result = commandUpToCrash({ command, passes }, FILES);
  return result && { words: split(result.command), dropped: result.dropped };
}

it("cuts a nested opt pipeline after the pass that crashed", () => {
  expect(
    upTo(
      "/bin/opt -p 'function<eager-inv>(sroa<modify-cfg>,loop(licm,indvars),gvn),globaldce' /tmp/a.ll",
      "licm",
    ),
  ).toEqual({
    words: ["opt", "-p=function<eager-inv>(sroa<modify-cfg>,loop(licm))", "repro.ll"],
    dropped: 3,
  });
});

it("keeps MLIR options whole, though the stack dump prints them unquoted", () => {
  expect(
    upTo("mlir-opt a.mlir --pass-pipeline=builtin.module(inline{max-iterations=2 x={a,b}},cse,sccp)", "cse"),
  ).toEqual({
    words: ["mlir-opt", "--pass-pipeline=builtin.module(inline{max-iterations=2 x={a,b}},cse)", "repro.mlir"],
    dropped: 1,
  });
});

it("drops later pass flags and keeps other flags", () => {
  expect(upTo("mlir-opt --cse --sccp --inline -allow-unregistered-dialect <source>", "sccp")?.words).toEqual([
    "mlir-opt",
    "--cse",
    "--sccp",
    "-allow-unregistered-dialect",
    "repro.mlir",
  ]);
});

it("keeps every run of a pass that may have crashed", () => {
  expect(upTo("opt -passes=gvn,sroa,gvn,dse a.ll", "gvn")?.words[1]).toBe("-passes=gvn,sroa,gvn");
});

it("does not name a pass that only ran inside one of the command's", () => {
  const command = "opt -passes=default<O2>,gvn a.ll";
  const passes = passesInCommand(command);
  passes[0]?.children.push({ name: "DSEPass", options: null, crashed: true, children: [] });
  expect(split(commandUpToCrash({ command, passes }, [])?.command ?? "")).toEqual([
    "opt",
    "-passes=default<O2>",
    "a.ll",
  ]);
});

it("names the plugin that it leaves out", () => {
  const command = "opt /tmp/a.bc -load-pass-plugin /src/lib/libPasses.so -passes=mine -o /tmp/b.bc";
  const passes = passesInCommand(command).map((pass) => ({ ...pass, crashed: true }));
  expect(commandUpToCrash({ command, passes }, [])).toMatchObject({
    command: "opt -passes=mine a.bc",
    missing: ["-load-pass-plugin libPasses.so"],
  });
});

it("gives nothing when no pass is marked", () => {
  expect(upTo("opt -passes=gvn,sroa a.ll", "other")).toBeNull();
});
