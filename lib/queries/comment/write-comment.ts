import { COMMENT_MARK } from "@/lib/contract/comment";
import { parseIssueKey } from "@/lib/model/keys";

export type Duplicate = {
  key: string;
  title: string;
  status: string;
  fix: { ref: string; release: string | null } | null;
};

export type Findings = { duplicates: Duplicate[]; runs: string | null; labels: string[] };

const LONGEST_TEXT = 150;

/** In a code span GitHub makes no mention, link, image or markup. Nothing is left that could end the span. */
function code(text: string): string {
  const line = text
    .replace(/[\p{Cc}\p{Cf}\s]+/gu, " ")
    .replaceAll("`", "'")
    .trim();
  return `\`${line.length > LONGEST_TEXT ? `${line.slice(0, LONGEST_TEXT).toWellFormed()}…` : line || " "}\``;
}

/** An issue's key and a commit's hash have no room for a stranger's words, so GitHub may link them. */
const reference = (ref: string): string =>
  parseIssueKey(ref) || /^[\da-f]{7,40}$/.test(ref) ? ref : code(ref);

function duplicateLine({ key, title, status, fix }: Duplicate): string {
  const release = fix?.release ? `, first in ${code(fix.release)}` : "";
  return `- ${reference(key)} ${code(title)}: ${fix ? `fixed by ${reference(fix.ref)}${release}` : status.toLowerCase()}`;
}

/** Null when there is nothing to say. */
export function writeComment({ duplicates, runs, labels }: Findings): string | null {
  const parts = [
    ...(duplicates.length > 0
      ? ["This looks like the same crash as:", duplicates.map(duplicateLine).join("\n")]
      : []),
    ...(runs ? [`The reproducer was run. ${runs}`] : []),
    ...(labels.length > 0 ? [`Similar crashes are labelled ${labels.map(code).join(", ")}.`] : []),
  ];
  return parts.length > 0
    ? [COMMENT_MARK, ...parts, "<sub>Found automatically by Crashdex.</sub>"].join("\n\n")
    : null;
}
