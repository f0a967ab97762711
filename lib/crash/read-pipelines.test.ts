import { describe, expect, test } from "vitest";
import { LIMITS } from "@/lib/model/limits";
import { thread } from "@/lib/sources/testing/threads";
import { readPipelines } from "./read-pipelines";
import { readThreadCrashes } from "./read-thread-crashes";
import { fixture } from "./testing/fixtures";
import type { Pass } from "./types";

function print(passes: Pass[]): string {
  return passes
    .map(({ name, options, crashed, children }) =>
      [
        crashed ? "*" : "",
        name,
        options ? `[${options}]` : "",
        children.length > 0 ? `(${print(children)})` : "",
      ].join(""),
    )
    .join(" ");
}

function read(body: string) {
  const report = thread({ posts: [{ author: "reporter", createdAt: null, url: null, body }] });
  const crashes = readThreadCrashes(report);
  return {
    pass: crashes[0]?.pass,
    pipelines: readPipelines(report, crashes).map(({ passes }) => print(passes)),
  };
}

const crash = (command: string, ...names: string[]) =>
  read(
    `Stack dump:\n0.\tProgram arguments: ${command}\n${names.map((name, number) => `#${number} 0x1000${number} ${name}`).join("\n")}`,
  );

test.each([
  [
    "opt -passes='function<eager-inv>(sroa<modify-cfg>,loop(indvars<>)),default<O2>' a.ll",
    "function[eager-inv](sroa[modify-cfg] loop(indvars)) default[O2]",
  ],
  ["opt a.ll -p gvn,dse -S | llc -O2", "gvn dse"],
  ["opt a.ll -S --mergefunc -verify-each -inline-threshold=9 -o /dev/null", "mergefunc"],
  ["opt -O3 -slp-revec a.ll", "default[O3]"],
  ["llc -run-pass=machine-cp,branch-folder a.mir", "machine-cp branch-folder"],
  [
    `mlir-opt --pass-pipeline='builtin.module(func.func(cse), foo{n=2 xs={a,b} s="})"})'`,
    'builtin.module(func.func(cse) foo[n=2 xs={a,b} s="})"])',
  ],
  [
    "mlir-opt a.mlir -cse -allow-unregistered-dialect --attach=chip=sm_75 --mlir-print-ir-after-all -cse",
    "cse attach[chip=sm_75] cse",
  ],
  ["mlir-opt -pass-pipeline='builtin.module(cse,func.func(canon", "builtin.module(cse func.func(canon))"],
  [
    'mlir_reproducer: {\n  pipeline: "builtin.module(cse{ a=1})",\n  verify_each: true }',
    "builtin.module(cse[a=1])",
  ],
])("reads %s", (text, pipeline) => {
  expect(read(text).pipelines).toEqual([pipeline]);
});

test("a command without passes has no pipeline", () => {
  expect(read("clang -O2 a.c\nllc a.ll\nclang-tidy -p=build a.c").pipelines).toEqual([]);
});

test("the typed and the printed form of a command are one pipeline", () => {
  const typed = "opt -passes='sroa,early-cse,trigger-crash-module,globaldce' aes.ll\n";
  expect(read(typed + fixture("opt-new-pass-manager")).pipelines).toEqual([
    "function(sroa[modify-cfg] early-cse) *trigger-crash-module globaldce",
  ]);
});

test("nesting stops at the limit, and says so", () => {
  const [pipeline = ""] = read(`opt -passes=${"a(".repeat(5000)}b${")".repeat(5000)},last x.ll`).pipelines;
  expect(pipeline.split("(")).toHaveLength(LIMITS.pipelineNesting);
  expect(pipeline).toMatch(/deeper than 100 levels.* last$/);
});

describe("the pass that crashed", () => {
  test.each([
    ["Canonicalizer", "canonicalize"],
    ["LowerGpuOpsToNVVMOpsPass", "convert-gpu-to-nvvm"],
    ["EmptyTensorElimination", "eliminate-empty-tensors"],
    ["LoopUnroll", "affine-loop-unroll"],
  ])("%s is tied to its flag", (className, flag) => {
    expect(
      crash(
        `mlir-opt --cse --${flag} --gpu-to-llvm`,
        `(anonymous namespace)::${className}::runOnOperation()`,
      ),
    ).toEqual({
      pass: flag,
      pipelines: [`cse *${flag} gpu-to-llvm`],
    });
  });

  test("a class that fits several flags is shown, and marks none", () => {
    expect(crash("mlir-opt --affine-loop-fusion --scf-loop-fusion", "LoopFusion::runOnOperation()")).toEqual({
      pass: "LoopFusion",
      pipelines: ["affine-loop-fusion scf-loop-fusion"],
    });
  });

  test("a pass that runs twice is named, and not marked", () => {
    expect(crash("mlir-opt --cse --inline --cse", "CSE::runOnOperation()")).toEqual({
      pass: "cse",
      pipelines: ["cse inline cse"],
    });
  });

  test("a nameless pass is known only when it is the only one, and not under the verifier", () => {
    const manager = "mlir::detail::OpToOpPassAdaptor::run()";
    expect(crash("mlir-opt --cse", "", manager).pass).toBe("cse");
    expect(crash("mlir-opt --cse --inline", "", manager).pass).toBeNull();
    expect(crash("mlir-opt --cse", "mlir::verify()", manager).pass).toBeNull();
    expect(crash("mlir-opt --cse", "mlir::parseSourceFile()")).toEqual({ pass: null, pipelines: ["cse"] });
  });

  test("a pass inside another marks the command's", () => {
    expect(
      crash("mlir-opt --cse --inline", "Canonicalizer::runOnOperation()", "InlinerPass::runOnOperation()")
        .pipelines,
    ).toEqual(["cse *inline"]);
    expect(crash("opt -passes=plugin-passes", "TexturePass::run()")).toEqual({
      pass: "TexturePass",
      pipelines: ["*plugin-passes"],
    });
  });

  test("the verifier marks no pass", () => {
    expect(crash("opt -passes=gvn", "llvm::VerifierPass::run()")).toEqual({
      pass: "VerifierPass",
      pipelines: ["gvn"],
    });
  });

  test("under a driver's level, the frames show the managers", () => {
    const model =
      "llvm::detail::PassModel<llvm::Function, llvm::DSEPass, llvm::AnalysisManager<llvm::Function>>::run()";
    expect(
      crash(
        "clang -O1 -O3 a.c",
        model,
        "llvm::PassManager<llvm::Function>::run()",
        "llvm::ModuleToFunctionPassAdaptor::run()",
      ),
    ).toEqual({
      pass: "DSEPass",
      pipelines: ["-O3(ModuleToFunctionPassAdaptor(*DSEPass))"],
    });
  });
});
