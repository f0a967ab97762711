import { join } from "shlex";
import type { DiagnosisJson } from "@/lib/contract/diagnosis";
import { baseName } from "@/lib/model/base-name";
import { crashTitle, cutPaths } from "@/lib/reproduce/browser";
import { judgeFrames, type Signed } from "@/lib/signature";
import { fenced } from "./fenced";
import { codeSpan } from "./markdown";
import { wordPlace, wordRun } from "./word-diagnosis";

/** The file and the command that were seen to give `crash`. */
export type TestedInput = {
  name: string;
  language: string;
  text: string;
  command: string;
  explorer: string | null;
  crash: Signed;
};

const FRAMES_SHOWN = 12;
/** GitHub refuses a body over 65,536 characters. */
const LONGEST_INPUT = 30_000;

function shortBacktrace({ message, signal, frames }: Signed): string {
  const judged = judgeFrames(frames);
  const own = frames.filter((frame, index) => frame.function && judged[index]?.kind === "own");
  const lines = own.slice(0, FRAMES_SHOWN).map(({ number, function: name, file, line }, index) => {
    const place = file ? ` ${baseName(file)}${line ? `:${line}` : ""}` : "";
    return `#${number ?? index} ${name}${place}`;
  });
  return [message ?? signal ?? [], lines].flat().join("\n");
}

/** A bug report to file as it stands. It says only what runs showed. */
export function diagnosisReport(diagnosis: DiagnosisJson, input: TestedInput, labels: string[]): string {
  const { runs, workarounds, passAtFault, isValid, repeated } = diagnosis;
  const { name, language, text, command, explorer, crash } = input;
  const code = isValid === null ? "this input" : isValid ? "valid code" : "invalid code";
  const place = wordPlace(diagnosis, crash.pass);
  const [avoiding] = workarounds;
  const tested = runs.filter(({ outcome }) => outcome !== "cannot-tell");
  const paragraphs = [
    `# ${crashTitle(crash)}`,
    `\`${crash.tool}\` ${repeated?.version} crashes on ${code}${place && `, ${place}`}.`,
    "### Reproducer",
    text.length <= LONGEST_INPUT
      ? `\`${name}\`:\n\n${fenced(text.trimEnd(), language)}`
      : `\`${name}\` is attached.`,
    fenced(command),
    explorer && `[Compiler Explorer](${explorer})`,
    "### Releases",
    diagnosis.reduced && "These were tested with the input before it was reduced.",
    tested.map((run) => `- ${wordRun(run)}`).join("\n"),
    tested.every(({ hasAssertions }) => !hasAssertions) && "None of these builds has assertions.",
    passAtFault && `Bisecting the passes points to ${codeSpan(passAtFault)}.`,
    avoiding && `The original input compiles with ${codeSpan(join(avoiding.flags))}.`,
    "### Backtrace",
    fenced(cutPaths(shortBacktrace(crash), crash.tool)),
    labels.length > 0 && `Suggested labels: ${labels.map((label) => `\`${label}\``).join(", ")}`,
  ];
  return `${paragraphs.filter(Boolean).join("\n\n")}\n`;
}
