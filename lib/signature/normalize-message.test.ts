import fc from "fast-check";
import { expect, test } from "vitest";
import { normalizeMessage } from "./normalize-message";

const normalized = (message: string, kind = "fatal-error", tool: string | null = null) =>
  normalizeMessage({ kind, message, tool });

test.each([
  ['N && "empty list"', "empty list"],
  ['(N > 0 || isNew(N)) && "empty "   "list"', "empty list"],
  ['(N && "empty list")', "empty list"],
  ['!"empty list"', "empty list"],
  ['Name == "main"', 'Name == "main"'],
  ['A && "first" && B', 'A && "first" && B'],
  ["Width  <= 64", "Width <= 64"],
])("the assertion %s stands as %s", (message, expected) => {
  expect(normalized(message, "assertion")).toBe(expected);
});

test.each([
  ["Cannot select: t7: i64 = vscale Constant:i64<1>, a.c:3:9", "Cannot select: i64 = vscale"],
  ["Cannot select: 0x55d0c8: v4i32,ch = X86ISD::BLENDV t1, t2", "Cannot select: v4i32,ch = X86ISD::BLENDV"],
  [
    "Cannot select: intrinsic %llvm.x86.sse42.crc32.32.8",
    "Cannot select: intrinsic %llvm.x86.sse42.crc32.32.8",
  ],
  [
    "unable to legalize instruction: %1:_(s16) = G_FPTRUNC %0:_(s32) (in function: _Z3foov)",
    "unable to legalize instruction: %V:_(s16) = G_FPTRUNC %V:_(s32)",
  ],
  ["Found 2 machine code errors.", "Found N machine code errors."],
  ["can't open file '/home/me/a.o'", "can't open file 'PATH'"],
  ["Undefined temporary symbol 'mine'", "Undefined temporary symbol NAME"],
  ["bad thing\n  %x = add i32 1, 2", "bad thing"],
])("the fatal error %j stands as %s", (message, expected) => {
  expect(normalized(message)).toBe(expected);
});

test("rustc's messages lose the user's types, but not the method that panicked", () => {
  expect(normalized("no impl for `Foo<T>` in DefId(0:3 ~ a[1f]::b)", "internal-error", "rustc")).toBe(
    "no impl for `_` in DefId",
  );
  const unwrap = "called `Option::unwrap()` on a `None` value";
  expect(normalized(unwrap, "panic", "rustc")).toBe(unwrap);
});

test("numbers, addresses and users' values never show", () => {
  const name = fc.stringMatching(/^[a-k][a-z0-9_.]{0,12}$/);
  fc.assert(
    fc.property(fc.nat(), name, name, (number, value, global) => {
      const message = `use of %${value} in @${global} at 0x${number.toString(16)}, node t${number}, size ${number}`;
      expect(normalized(message)).toBe("use of %V in @V at N, node N, size N");
    }),
    { seed: 1 },
  );
});
