import type { Format } from "./format";
import { signalDescribed } from "./signals";

export const julia: Format = {
  markers: ["in expression starting", "(unknown line)", "unknown function (ip", "] signal ", "signal ("],
  rules: [
    {
      // [42] signal 11 (1): Segmentation fault      signal (6): Aborted
      pattern: /^(?:\[\d+\] )?signal (?:\d+ )?\([\d.-]+\): (.{1,80})/,
      read: ([, description = ""]) => ({
        type: "opening",
        tool: "julia",
        signal: signalDescribed(description),
      }),
    },
    {
      pattern: /^in expression starting at \S/,
      read: ({ input }, { lines, index }) =>
        // An ordinary exception ends with the same words.
        lines[index - 1]?.includes("signal ") ? { type: "entry", number: 0, text: input } : null,
    },
    {
      // foo at a.cpp:3 [inlined]      foo at lib.so (unknown line)
      pattern:
        /^(\S+|macro expansion|top-level scope|operator ?\S+) at (\S{1,400}?)(?::(\d{1,9})( \[inlined\])?| \(unknown line\))$/,
      read: ([, symbol, place, line, inlined]) => ({
        type: "frame",
        frame: line
          ? { symbol, file: place, line: Number(line), inlined: Boolean(inlined) }
          : { symbol, module: place },
      }),
    },
    {
      // unknown function (ip: 0x1f) at /lib/libc.so.6
      pattern: /^unknown function \(ip: (0x[\da-f]{1,16}|\(nil\))\)(?: at ([^\s(]{1,400}))?/,
      read: ([, address, module]) => ({ type: "frame", frame: { address, module } }),
    },
  ],
  longLines: [
    { start: /^(?:\S+ at(?: |$)|_Z\w+$)/, end: /(?:\(unknown line\)|:\d+|\[inlined\])$/ },
    { start: /^(?:unknown function|in expression starting|Allocations: |(?:\[\d+\] )?signal )/, end: /\S$/ },
  ],
};
