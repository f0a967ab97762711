import { COMMENT_MARK } from "@/lib/contract/comment";
import type { DiagnosisFindings } from "@/lib/contract/findings";
import { cutPaths } from "@/lib/reproduce/browser";
import { frameName, type Signed } from "@/lib/signature";
import { fenced } from "./fenced";
import { codeSpan, markdownRef } from "./markdown";
import { listOf } from "./sentences";
import { wordFindings } from "./word-diagnosis";

export type CommentDuplicate = {
  key: string;
  title: string;
  status: string;
  fix: { ref: string; release: string | null } | null;
};

/** One reproducer of the thread, and what became of running it. */
export type Reproduction = {
  /** On which releases it crashes, a sentence each. */
  sentences: string[];
  /** Who posted it, if it is from a comment. */
  commenter: string | null;
  command: string;
  explorerUrl: string | null;
  /** The crash that one release printed. */
  printed: { version: string; crash: Signed } | null;
  /** The reported assertion, where no build that crashed checks it. */
  uncheckedAssertion: string | null;
  /** The error that shows the code to be invalid. */
  rejection: { version: string; error: string } | null;
  diagnosis: { version: string; findings: DiagnosisFindings } | null;
  /** The changes that the thread blames for the crash. */
  causes: string[];
};

type CommentParts = { reproduction: Reproduction | null; duplicates: CommentDuplicate[]; labels: string[] };

const FRAMES_SHOWN = 4;
const MANGLED = /^_Z/;
const LONGEST_LINE = 400;

function duplicateLine({ key, title, status, fix }: CommentDuplicate): string {
  const release = fix?.release ? `, first in ${codeSpan(fix.release)}` : "";
  return `- ${markdownRef(key)} ${codeSpan(title)}: ${fix ? `fixed by ${markdownRef(fix.ref)}${release}` : status.toLowerCase()}`;
}

/** The message and the first frames that are the compiler's own, which are what people search a tracker for. */
function crashExcerpt({ version, crash }: NonNullable<Reproduction["printed"]>): string[] {
  const { kind, message, signal, frames, signature, tool } = crash;
  const names = frames.flatMap((frame, index) =>
    frame.function && !MANGLED.test(frame.function) && signature.frames[index]?.role !== "noise"
      ? frameName(frame.function)
      : [],
  );
  const [said = signal] = message?.split("\n") ?? [];
  const lines = [
    ...(said ? [kind === "assertion" ? `Assertion failed: ${said}` : said] : []),
    ...[...new Set(names)].slice(0, FRAMES_SHOWN),
  ];
  const text = lines.map((line) => cutPaths(line, tool).slice(0, LONGEST_LINE).toWellFormed()).join("\n");
  return text ? [`${version} stops at:`, fenced(text)] : [];
}

function reproductionParts(reproduction: Reproduction): string[] {
  const { sentences, commenter, command, explorerUrl, printed, rejection, diagnosis, causes } = reproduction;
  const assertion = reproduction.uncheckedAssertion;
  const blame = causes.length > 0 ? [`This thread traces it to ${listOf(causes.map(markdownRef))}.`] : [];
  const source = commenter ? `the reproducer that ${codeSpan(commenter)} posted` : "the report’s reproducer";
  const explorer = explorerUrl ? ` ([Compiler Explorer](${explorerUrl}))` : "";
  const found = [
    ...(diagnosis ? wordFindings(diagnosis.findings, diagnosis.version) : []),
    ...(rejection ? [`${rejection.version} rejects the code: ${codeSpan(rejection.error)}`] : []),
  ];
  return [
    [...sentences, ...blame].join(" "),
    `The command, for ${source}${explorer}:`,
    fenced(command),
    ...(printed ? crashExcerpt(printed) : []),
    ...(assertion ? [`These builds do not check the reported assertion, ${codeSpan(assertion)}.`] : []),
    ...(found.length > 0 ? [found.join(" ")] : []),
  ];
}

/** Null when there is nothing to say. Labels alone are not worth a notification to everyone on the issue. */
export function writeComment({ reproduction, duplicates, labels }: CommentParts): string | null {
  if (!reproduction && duplicates.length === 0) return null;
  return [
    COMMENT_MARK,
    ...(reproduction ? reproductionParts(reproduction) : []),
    ...(duplicates.length > 0
      ? ["This looks like the same crash as:", duplicates.map(duplicateLine).join("\n")]
      : []),
    ...(labels.length > 0 ? [`Suggested labels: ${labels.map(codeSpan).join(", ")}`] : []),
    "<sub>Found automatically by Crashdex.</sub>",
  ].join("\n\n");
}
