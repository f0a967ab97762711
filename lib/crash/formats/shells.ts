import type { Clue, Format, Position } from "./format";
import { compilerRunBy, findFailedLine, findJobMaking } from "./jobs";
import { signalDescribed, signalOfExitCode } from "./signals";

// The signal's description, and the command where the shell repeats it.
const DEATH =
  /((?:segmentation fault|abort(?:ed| trap)?|iot instruction|illegal (?:hardware )?instruction|bus error|killed|floating point exception|trace\/\w+ trap)(?=$|:| \(| {2}))(?:: \d+)?\s*(?:\(core dumped\))?\s*(.*)/;

/** A shell names the command that died, or else stands right below it. */
function readShell([, description = "", named]: RegExpExecArray, at: Position): Clue {
  const failedLine = findFailedLine(at);
  const commandLine = failedLine === undefined ? at.index - 1 : failedLine + 1;
  const run = compilerRunBy(named || (at.lines[commandLine] ?? ""));
  return {
    type: "closing",
    witness: "shell",
    provesCrash: run !== undefined,
    signal: signalDescribed(description),
    jobLine: run && !named ? commandLine : failedLine,
    ...run,
  };
}

/** Only a compiler makes one of these, so Make need not have printed the command. */
const OBJECT_FILE = /\.(?:o|obj|lo|bc|[gp]ch|pcm)$/;
/** The recipe that builds a program often runs it too. */
const PROGRAM = /(?:^|\/)[^./]+$|\.(?:exe|out)$/;

function readMake([, output = "", ending = "", code]: RegExpExecArray, at: Position): Clue | null {
  const signal = code ? signalOfExitCode(Number(code)) : signalDescribed(ending);
  if (!signal || PROGRAM.test(output)) return null;
  const job = findJobMaking(output, at);
  if (!job && !OBJECT_FILE.test(output)) return null;
  return { type: "closing", witness: "build", provesCrash: true, signal, output, ...job };
}

/** What a shell or Make says of a program that died. A test program's death is no compiler's crash. */
export const shells: Format = {
  markers: ["*** [", ": line ", "FAILED: "],
  isAlwaysRead: true,
  anchor: /(?<![\w-])g?make(?:\[\d+\])?: \*\*\* \[|(?<![\w:] (?<!Z ))FAILED: /,
  rules: [
    // Aborted (core dumped)      [1] 42 segmentation fault  opt a.ll
    {
      pattern: new RegExp(String.raw`^(?:zsh: |\[\d+\][+-]?\s+(?:\d+ )?)?${DEATH.source}`, "i"),
      read: readShell,
    },
    // a.sh: line 4: 42 Bus error  llc a.ll
    { pattern: new RegExp(String.raw`: line \d+: +\d+ ${DEATH.source}`, "i"), read: readShell },
    {
      // Compiler Explorer's
      pattern: /^Program terminated with signal: (\w+)/i,
      read: ([, name = ""]) => ({ type: "closing", provesCrash: false, signal: signalDescribed(name) }),
    },
    {
      // make[2]: *** [Makefile:2: a.o] Segmentation fault      make: *** [a.o] Error 139
      pattern: /make(?:\[\d+\])?: \*\*\* \[(?:[^\]]{1,400}:\d+: )?([^\]]{1,400})\] (Error (\d+)$|.{1,80})/,
      read: readMake,
    },
  ],
  longLines: [
    {
      start: /^(?:\S{1,200}: line \d+: +\d|\S{0,20}make\S{0,8}: \*\*\* |collect2\S{0,4}: |FAILED: )/,
      end: /\S$/,
    },
    { start: /^\S{1,80}: error: /, end: /\)$/ },
    { start: /^(?:Aborted|Segmentation fault|Target: |(?:\w+ )?clang version )/, end: /\S$/ },
  ],
};
