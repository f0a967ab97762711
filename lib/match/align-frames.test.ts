import fc from "fast-check";
import { expect, test } from "vitest";
import { alignFrames } from "./align-frames";

const stack = (names: (string | null)[]) => names.map((name) => ({ function: name }));

test("shared functions face each other, and so do the differences between them", () => {
  expect(alignFrames(stack(["assert", "fold", null, "run"]), stack(["fold", null, "walk", "run"]))).toEqual([
    { left: 0, right: null, same: false },
    { left: 1, right: 0, same: true },
    { left: 2, right: 1, same: false },
    { left: null, right: 2, same: false },
    { left: 3, right: 3, same: true },
  ]);
});

test("every frame appears once, in order, and only equal names are the same", () => {
  const names = fc.array(fc.constantFrom("a", "b", "c", null), { maxLength: 12 });
  fc.assert(
    fc.property(names, names, (left, right) => {
      const rows = alignFrames(stack(left), stack(right));
      expect(rows.flatMap((row) => row.left ?? [])).toEqual([...left.keys()]);
      expect(rows.flatMap((row) => row.right ?? [])).toEqual([...right.keys()]);
      for (const row of rows.filter(({ same }) => same))
        expect(left[row.left ?? -1] ?? "nameless").toBe(right[row.right ?? -1]);
    }),
    { seed: 1 },
  );
});

test("long stacks with nothing in common stand side by side", () => {
  const named = (prefix: string) => stack(Array.from({ length: 2_000 }, (_, index) => prefix + index));
  expect(alignFrames(named("a"), named("b"))).toHaveLength(2_000);
});
