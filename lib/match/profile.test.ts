import { expect, test } from "vitest";
import { crashIn } from "@/lib/signature/testing/logs";
import { profileOf, titleProfileOf } from "./profile";
import { reproducerOf } from "./testing/reproducer";

test("a profile keeps the flags that bear on a crash, and no paths", () => {
  const command =
    'clang -cc1 -emit-obj -O2 -I/home/me -DKEY=1 -Wall -std=c++20 "--cse" -fdebug-compilation-dir=/home/me -o a.o a.cpp';
  expect(profileOf(crashIn({ command, frames: ["f"] }), null).flags).toEqual(["-O2", "-std=c++20", "-cse"]);
});

test("the processor's features are no flags", () => {
  const command = 'clang -cc1 "-target-feature" "-sm4" -Xclang -target-feature -Xclang -rtm -O2 a.cpp';
  expect(profileOf(crashIn({ command, frames: ["f"] }), null).flags).toEqual(["-O2"]);
});

test("it keeps where in the input the compiler was, but not the file's name", () => {
  const entries = [
    "/home/me/a.cpp:7:2: current parser token ')'",
    "/home/me/a.cpp:4:1: parsing function body 'ns::run'",
  ];
  expect(profileOf(crashIn({ entries, frames: ["f"] }), null).input).toEqual([
    "7:2",
    "token ')'",
    "4:1",
    "ns",
    "run",
  ]);
});

test("only a title about a crash stands in for a log", () => {
  expect(
    titleProfileOf("ICE on a pack in a lambda", [reproducerOf("a.cpp", "", "clang -std=c++23 a.cpp")]),
  ).toMatchObject({
    kind: null,
    flags: ["-std=c++23"],
  });
  expect(titleProfileOf("Add a nice option", [])).toBeNull();
});
