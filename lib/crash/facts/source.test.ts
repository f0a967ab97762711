import { expect, test } from "vitest";
import { readCrashes } from "../read-crashes";

const dump = (command: string, ...entries: string[]) =>
  [
    "Stack dump:",
    `0.\tProgram arguments: ${command}`,
    ...entries.map((text, at) => `${at + 1}.\t${text}`),
    "",
  ].join("\n");
const left = (name: string) =>
  [
    "Preprocessed source(s) and associated run script(s) are located at:",
    `clang: note: diagnostic msg: /tmp/${name}.c`,
    `clang: note: diagnostic msg: /tmp/${name}.sh`,
    "",
  ].join("\n");
const GCC_ERROR = "internal compiler error: in fold, at fold.cc:9";

test.each([
  ["src/a.c", dump("clang -include pch.h -MT a.c.o -c src/a.c -o a.s")],
  ["/s/a.cpp", dump("clang -cc1 -main-file-name a.cpp -mlink-builtin-bitcode ocml.bc -x c++ /s/a.cpp")],
  ["b.c", dump("clang a.c b.c", "b.c:1:8: parsing function body 'f'")],
  [null, dump("clang a.c b.c", "<eof> parser at end of file")],
  ["a.c", dump("clang @flags", "a.h:1:2: current parser token 'x'", "a.c:1:8: parsing namespace 'n'")],
  [null, dump("clang @flags", "/usr/include/c++/12/vector:1:2: current parser token 'x'")],
  ["a.ll", dump("llc", "Running pass 'Function Pass Manager' on module 'a.ll'.")],
  [null, dump("llc", "Running pass 'Function Pass Manager' on module '<stdin>'.")],
  [null, dump("clang -c", "@flags.c:1:8: parsing namespace 'n'")],
  [null, dump("clang -cc1 -main-file-name -fplugin=a.c")],
  ["B.swift", dump("swift-frontend -c A.swift -primary-file B.swift")],
  ["a.c", `a.c:2:1: ${GCC_ERROR}`],
  ["a.c", `In file included from b.h:1,\n    from a.c:2:\nc.h:2:1: ${GCC_ERROR}`],
  [null, `c.h:2:1: ${GCC_ERROR}`],
  ["a.cc", "a.cc:7: confused by earlier errors, bailing out"],
  ["src/a.rs", "error: internal compiler error: compiler/rustc_x/src/y.rs:1:2: no type\n --> src/a.rs:3:4"],
])("the source is %s (%#)", (source, log) => {
  expect(readCrashes(log)).toMatchObject([{ source }]);
});

test.each([
  ["a.h:1:2", dump("clang a.c", "/s/a.h:1:2: current parser token 'x'", "a.c:1:8: parsing namespace 'n'")],
  ["f", dump("llc a.ll", "Running pass 'A' on module 'a.ll'.", "Running pass 'B' on function '@f'")],
  ["a.cc:7", "src/a.cc:7: confused by earlier errors, bailing out"],
])("the place in the source is %s", (sourcePlace, log) => {
  expect(readCrashes(log)).toMatchObject([{ sourcePlace }]);
});

test("Clang's files go to the crash of their source, however a parallel build mixes them", () => {
  const log =
    dump("clang -c x/a.c", "Optimizer") +
    dump("clang -c b.c", "Optimizer") +
    left("a-111111") +
    dump("clang -c y/a.c", "Optimizer");
  expect(
    readCrashes(log + left("b-222222") + left("a-333333") + left("c-444444")).map((crash) => crash.leftFiles),
  ).toEqual(["a-111111", "b-222222", "a-333333"].map((name) => [`/tmp/${name}.c`, `/tmp/${name}.sh`]));
});

test.each([
  [
    ["/tmp/ccAb12Cd.out"],
    `a.c:2:1: ${GCC_ERROR}\nPreprocessed source stored into /tmp/ccAb12Cd.out file, please attach this to your bugreport.`,
  ],
  [
    ["r.mlir"],
    "a.mlir:0:0: note: Pipeline failed while executing [`CSE` on 'func.func' operation: @f]: reproducer generated at `r.mlir`",
  ],
  [
    [],
    "a.py:0:0: note: Pipeline failed while executing [`CSE` on 'func.func' operation: @f]: reproducer generated at `std::errs`",
  ],
])("the compiler left %j", (leftFiles, log) => {
  expect(readCrashes(log)).toMatchObject([{ leftFiles }]);
});
