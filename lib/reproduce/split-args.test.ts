import { expect, test } from "vitest";
import { splitArgs } from "./split-args";

test.each([
  ["-L deps", "loads-code"],
  ["-Ldependency=target/debug/deps", "loads-code"],
  ["--extern serde=libserde.rlib", "loads-code"],
  ["--extern=noprelude:m=libm.so", "loads-code"],
  ["--sysroot=root", "loads-code"],
  ["--sysroot root", "loads-code"],
  ["--extern proc_macro", "reads"],
])("rustc's %s %s", (flag, role) => {
  expect(splitArgs({ program: "rustc", tool: "rustc", args: flag.split(" ") })).toMatchObject([{ role }]);
});

test.each(["--cuda-path=kit", "--rocm-path=kit", "--hip-path=kit"])("Clang's %s names programs", (flag) => {
  expect(splitArgs({ program: "clang", tool: "clang", args: [flag] })).toMatchObject([
    { role: "loads-code" },
  ]);
});
