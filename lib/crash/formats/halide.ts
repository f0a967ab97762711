import type { Clue, Format, Position } from "./format";
import { lineBelow } from "./nearby-lines";

const CONDITION = /^Condition failed: (.+?)(?:(?<![ :]):(?: (.*))?)?$/;
const NOT_AN_EXPLANATION = /^(?:Abort|terminate|Stack dump|[$#>]|make|ninja)/;

/** The condition and its explanation follow on the same line or, in most versions, on the next two. */
function readInternalError([, file, line, rest = ""]: RegExpExecArray, at: Position): Clue {
  const sameLine = rest.replace(/^ triggered by user code at ?.{0,400}?:(?: |$)|^:/, "").trim();
  const first = (sameLine || lineBelow(at)).slice(0, 2000);
  const [, condition, explained] = CONDITION.exec(first) ?? [];
  const second = condition && !explained && !sameLine ? lineBelow(at, 2) : "";
  const parts = (condition ? [condition, explained ?? second] : [first])
    .filter((part) => part && !NOT_AN_EXPLANATION.test(part))
    .map((part) => part.replace(/^Error: /, ""));
  return {
    type: "cause",
    tool: "halide",
    linesBelow: sameLine ? 0 : Math.min(parts.length, second ? 2 : 1),
    cause: {
      kind: "internal-error",
      message: parts.join("\n") || null,
      location: { file, line: Number(line) },
    },
  };
}

export const halide: Format = {
  markers: ["Internal error at ", "Internal Error at ", "Condition failed: "],
  anchor: /Condition failed: /,
  rules: [
    // Internal Error at /s/Halide/src/IR.cpp:102 triggered by user code at : Condition failed: a == b: Min of mismatched types
    { pattern: /Internal [Ee]rror at (.{0,400}?[A-Z]\w*\.(?:cpp|h)):(\d{1,7})(.*)/, read: readInternalError },
  ],
};
