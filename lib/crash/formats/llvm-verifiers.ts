import type { Format, Position } from "./format";
import { messageAfter } from "./quoted-cause";

// The IR that the verifier prints under a complaint: %x = add i32 %y, 1      ptr @f      !7 = !{}
const PRINTED_IR =
  /^(?:[%@!<;#}]|(?:ptr|label|i\d+|void|half|float|double|call|tail|musttail|invoke|store|br|ret|switch|define|declare|unreachable|resume|to|in function)\b|\[\d|\]|\{|[\w.]+:(?:\s+;|$))/;
// Instruction does not dominate all uses!
const COMPLAINT = /^[A-Za-z'"][^`]{8,250}[^:`]$/;
const LINES_SEARCHED = 60;

/** The IR verifier's complaint, which stands above the IR that it is about. */
function findComplaint({ lines, index }: Position): { text: string; linesAbove: number } | null {
  for (let linesAbove = 1; linesAbove <= Math.min(index, LINES_SEARCHED); linesAbove++) {
    const text = lines[index - linesAbove] ?? "";
    if (text === "" || PRINTED_IR.test(text)) continue;
    const isAboutIr = text.endsWith("!") || PRINTED_IR.test(lines[index - linesAbove + 1] ?? "");
    return isAboutIr && COMPLAINT.test(text) && !/ -{1,2}\w|LLVM ERROR/.test(text)
      ? { text, linesAbove }
      : null;
  }
  return null;
}

export const llvmVerifiers: Format = {
  markers: ["Broken module", "Broken function", "machine code"],
  anchor: /\*\*\* Bad machine code/,
  rules: [
    {
      // *** Bad machine code: Using an undefined physical register ***
      pattern: /\*\*\* (Bad machine code: .{1,300}?) \*\*\*/,
      read: ([, message = ""]) => ({
        type: "cause",
        cause: { kind: "fatal-error", message, series: "machine verifier" },
      }),
    },
    {
      pattern: /(?:LLVM ERROR|error in backend): (Found \d+ machine code errors)/,
      read: ([, message = ""]) => ({ type: "cause", cause: { kind: "fatal-error", message, isEcho: true } }),
    },
    {
      // LLVM ERROR: Broken module found, compilation aborted!
      pattern: /(?:LLVM ERROR|error in backend): (?=Broken (?:module|function) found)/,
      read: (match, at) => {
        const summary = messageAfter(match)?.replace(/(?<=aborted!).*/s, "");
        if (!summary) return null;
        // A title has both lines in one.
        const before = match.input.slice(0, match.index).trim();
        const complaint = before.endsWith("!") ? { text: before, linesAbove: 0 } : findComplaint(at);
        const message = complaint ? `${summary} ${complaint.text}` : summary;
        return { type: "cause", linesAbove: complaint?.linesAbove, cause: { kind: "fatal-error", message } };
      },
    },
  ],
  longLines: [{ start: /^\*\*\* Bad machine code/, end: /\*\*\*$/ }],
};
