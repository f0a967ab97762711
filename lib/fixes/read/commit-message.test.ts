import { expect, test } from "vitest";
import { readMessage } from "./commit-message";

const read = (message: string) => readMessage(message, "a/b");

test.each([
  ["Fixes #1, #2 and c/d#3", ["a/b#1", "a/b#2", "c/d#3"]],
  ["CLOSES: https://github.com/a/b/issues/1.", ["a/b#1"]],
  ["This fixes the crash reported in\n#1", ["a/b#1"]],
  ["Fixes:\n- #1\n- #2", ["a/b#1", "a/b#2"]],
  ["Fixes #1. See #2.", ["a/b#1"]],
  ["This does not fix #1", []],
  ["It follows the fix for #1", []],
  ["Partially fixes #1", []],
  ["> Fixes #1", []],
])("%j firmly closes %j", (body, keys) => {
  expect(read(`Subject\n\n${body}`).closes.flatMap(({ key, isFirm }) => (isFirm ? key : []))).toEqual(keys);
});

test("a subject's own pull request is not an issue that it fixes", () => {
  expect(read("Fix crash (#12)")).toMatchObject({ closes: [], names: ["a/b#12"] });
  expect(read('Revert "Fix crash (#12)"').names).toEqual([]);
});

test.each([
  ["release/19.x: [Fold] Check the width (#12)", "apply"],
  ["[Backport to 18][Fold] Check the width (#12) (#15)", "apply"],
  ['Revert "[Fold] Check the width (#12)" (#13)', "revert"],
  ['Revert "Revert "[Fold] Check the width""', "reapply"],
  ['Reland "[Fold] Check the width" with a test', "reapply"],
  ['Revert "Reapply "[Fold] Check the width""', "revert"],
])("%s is the same change", (subject, action) => {
  expect(read(subject)).toMatchObject({ action, coreToken: read("[Fold] Check the width").coreToken });
});
