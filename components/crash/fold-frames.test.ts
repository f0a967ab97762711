import { expect, it } from "vitest";
import type { Frame } from "@/lib/crash/types";
import { foldFrames, type FrameRun } from "./fold-frames";

/** One letter a frame: signature, meaningful or noise, and a capital after a gap. Folds come back in brackets. */
function fold(letters: string) {
  const roles = { s: "signature", m: "meaningful", n: "noise" } as const;
  const frames = [...letters].map((letter) => ({ lostBefore: /[A-Z]/.test(letter) ? 3 : 0 }) as Frame);
  const judged = [...letters.toLowerCase()].map((letter) => ({ role: roles[letter as "s"], reason: "" }));
  const print = (runs: FrameRun[]) =>
    runs
      .map((run) => {
        const text = run.frames.map(({ index }) => letters[index]).join("");
        return run.isFolded ? `[${text}]` : text;
      })
      .join("");
  const { head, tail } = foldFrames(frames, judged);
  return [print(head), print(tail)];
}

it("folds runs of noise, but not a single frame", () => {
  expect(fold("nnnssnmnn")).toEqual(["[nnn]ssnm[nn]", ""]);
});

it("hides no gap inside a fold", () => {
  expect(fold("nnNnsm")).toEqual(["[nn][Nn]sm", ""]);
});

it("puts the frames far from the crash in the tail", () => {
  expect(fold(`nns${"m".repeat(16)}nn`)).toEqual([`[nn]s${"m".repeat(11)}`, "mmmmm[nn]"]);
});

it("keeps every signature frame in view", () => {
  expect(fold(`${"m".repeat(20)}s${"m".repeat(9)}`)).toEqual([`${"m".repeat(20)}s`, "m".repeat(9)]);
});

it("shows a trace that has nothing but noise", () => {
  expect(fold("nnnn")).toEqual(["nnnn", ""]);
});
