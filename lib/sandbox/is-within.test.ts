import { expect, test } from "vitest";
import { isWithin } from "./is-within";

test.each([
  ["/home/a", "/home/a", true],
  ["/home/a/.ssh", "/home/a/", true],
  ["/home/a", "/", true],
  ["/home/a/..b", "/home/a", true],
  ["/home/ab", "/home/a", false],
  ["/home/a/../b", "/home/a", false],
  ["/", "/home", false],
])("%s within %s: %s", (file, folder, expected) => {
  expect(isWithin(file, folder)).toBe(expected);
});
