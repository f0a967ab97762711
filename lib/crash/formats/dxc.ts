import type { Clue, Format } from "./format";
import { findNearby } from "./nearby-lines";
import { signalDescribed } from "./signals";

function internalError(message: string): Clue {
  return {
    type: "cause",
    tool: "dxc",
    signal: signalDescribed(message),
    cause: { kind: "internal-error", message },
  };
}

/** The DirectX Shader Compiler catches its crashes, and says little of them. */
export const dxc: Format = {
  markers: ["Internal compiler error: ", "Internal Compiler error: ", "cast<X>()", "Func:"],
  rules: [
    {
      // Internal compiler error: access violation. Attempted to read from address 0x0000000000000020
      pattern:
        /Internal compiler error: ((?:access violation|stack overflow|LLVM (?:Assert|Unreachable|Fatal Error)|Terminal Error).*)/,
      read: ([, message = ""]) => internalError(message),
    },
    {
      pattern: /error: ((?:llvm::)?cast<X>\(\) argument of incompatible type!)/,
      read: ([, message = ""]) => internalError(message),
    },
    {
      // Under a debugger: `Error: !(Ty)`, then `File:`, `a.cpp(877)` and `Func: fold.`
      pattern: /^Error:\s+!\((.+)\)$/,
      read: ([, message = ""], at) => {
        const place = findNearby(at, 2, /^(?:File:\s*)?(.{1,400})\((\d{1,7})\)$/)?.match;
        const name = findNearby(at, 3, /^Func:\s*(.{1,300}?)\.?$/);
        if (!place || !name) return null;
        const location = {
          file: place[1],
          line: Number(place[2]),
          function: name.match[1]?.replace(/^`.*'::/, ""),
        };
        return {
          type: "cause",
          tool: "dxc",
          linesBelow: name.distance,
          cause: { kind: "assertion", message, location },
        };
      },
    },
  ],
};
