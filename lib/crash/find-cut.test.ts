import fc from "fast-check";
import { expect, test } from "vitest";
import { findCut } from "./find-cut";
import { readCrashes } from "./read-crashes";
import { fixture } from "./testing/fixtures";

const LOGS = [
  "llc-cannot-select",
  "opt-ir-verifier",
  "clang-error-in-backend",
  "rustc-delayed-bug",
  "gcc-internal-error",
].map(fixture);
const quiet = (lines: number) => "[12/900] Building CXX object unit.cpp.o\n".repeat(lines);
const outline = (text: string) => readCrashes(text).map(({ message, frames }) => [message, frames.length]);

test("a log that is cut where it may be has the same crashes", () => {
  const parts = fc.array(fc.tuple(fc.constantFrom(...LOGS), fc.constantFrom(0, 3, 40)), {
    minLength: 3,
    maxLength: 5,
  });
  fc.assert(
    fc.property(parts, fc.double({ min: 0.8, max: 1, noNaN: true }), (logs, share) => {
      const text = logs.map(([log, gap]) => log + quiet(gap)).join("");
      const cut = findCut(text.slice(0, text.length * share));
      expect([...outline(text.slice(0, cut)), ...outline(text.slice(cut))]).toEqual(outline(text));
    }),
    { seed: 7, numRuns: 40 },
  );
});

test("the last crash stays in the rest, and what is long over goes", () => {
  const [log = ""] = LOGS;
  expect(findCut(log + log)).toBe(log.length);
  expect(findCut(log + quiet(3_000))).toBeGreaterThan(log.length);
  expect(findCut(log)).toBe(0);
});
