import type { Clue, Format } from "./format";
import { signalDescribed } from "./signals";

// in extract_insn, at recog.cc:2791      tree check: expected ssa_name, have var_decl in fold, at fold.cc:9
const PLACE = /\bin (\S{1,200}), at (\S{1,400}):(\d{1,7})$/;

function readInternalError([, message = ""]: RegExpExecArray): Clue {
  const signal = signalDescribed(message);
  if (signal) return { type: "cause", tool: "gcc", signal, cause: { kind: "signal", message: null } };
  const place = PLACE.exec(message);
  const location = place ? { function: place[1], file: place[2], line: Number(place[3]) } : undefined;
  return { type: "cause", tool: "gcc", cause: { kind: "internal-error", message, location } };
}

export const gcc: Format = {
  markers: ["internal compiler error", "Please submit a full"],
  rules: [
    {
      pattern: /^during (?:RTL|GIMPLE|IPA) pass: (\S{1,80})$/,
      read: ([, pass]) => ({ type: "preamble", pass }),
    },
    // a.c:2:1: internal compiler error: in bar, at baz.cc:9
    { pattern: /^(?:\S{1,400}: )?internal compiler error: (.+)/, read: readInternalError },
    {
      // 0xa1b2c3 bar(int)
      pattern: /^(0x[\da-f]{5,16}) (?!in |is )(\S.*)$/s,
      read: ([, address, symbol]) => ({ type: "frame", frame: { address, symbol } }),
    },
    {
      // ../../gcc/baz.cc:9
      pattern: /^(\S{1,400}):(\d{1,9})$/,
      read: ([, file = "", line], { lines, index }) =>
        lines[index - 1]?.startsWith("0x") ? { type: "frame-source", file, line: Number(line) } : null,
    },
  ],
  longLines: [
    { start: /^\S{1,400}: internal compiler error/ },
    { start: /^(?:0x[\da-f]{5,16} |Please submit a full|during \w+ pass)/, end: /\S$/ },
  ],
};
