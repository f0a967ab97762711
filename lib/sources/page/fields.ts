import type { Page } from "./split-page";

const FIELD_NAMES =
  /^(?:Assignees|Labels|Type|Fields|Projects|Milestone|Relationships|Development|Comments|Description|Notifications|Participants|\d+ participants?)$/;
const NONE = /^(?:None yet|No labels|No milestone)$/;

const SPACED_LABELS = /^(?:good first issue|help wanted|new issue|needs more info|build problem)(?= |$)/i;
/** Labels that can be told from a description's words: "backend:X86", or a common one before its own description. */
const SURE_LABEL =
  /^(?:[\w+-]+:[\w+/-]+|(?:bug|confirmed|crash|crash-on-\w+|duplicate|regression|miscompilation) (?=[A-Z]|http))/;
// "Stuff about …", "A bug in …" or a link, but not "C-bug" or "LTO"
const OPENS_DESCRIPTION = /^(?:https?:|[A-Z][a-z]* [\w[("']|[A-Z]+ [a-z]+ [a-z]+ )/;

export function readMilestone(page: Page): string | null {
  return fieldLines(page, "Milestone")?.[0] ?? null;
}

export function readLabels(page: Page): string[] | null {
  const lines = fieldLines(page, "Labels");
  if (!lines) return null;
  const [only] = lines;
  if (only && lines.length === 1) return splitLabels(only);
  return [...new Set(lines.filter((line, index) => index === 0 || !isDescription(line)))];
}

/** The sidebar's copy comes first, since the header's is cut short on a narrow screen. */
function fieldLines({ header, sidebar }: Page, name: string): string[] | null {
  for (const text of [sidebar, header]) {
    const lines = text.split("\n").filter(Boolean);
    const start = lines.indexOf(name) + 1;
    if (start === 0) continue;
    const end = lines.findIndex(
      (line, index) => index >= start && (FIELD_NAMES.test(line) || line.startsWith("@")),
    );
    return lines.slice(start, end < 0 ? undefined : end).filter((line) => !NONE.test(line));
  }
  return null;
}

function isDescription(line: string): boolean {
  return !SPACED_LABELS.test(line) && (OPENS_DESCRIPTION.test(line) || line.split(" ").length > 3);
}

/** Labels and their descriptions, run together on one line. Where it cannot tell, it loses a label and invents none. */
function splitLabels(line: string): string[] {
  const labels: string[] = [];
  let isInDescription = false;
  for (let rest = line.slice(0, 2_000); rest;) {
    const word = SPACED_LABELS.exec(rest)?.[0] ?? rest.split(" ", 1)[0] ?? "";
    if (SURE_LABEL.test(rest) || word.includes(" ")) isInDescription = false;
    else if (labels.length > 0 && OPENS_DESCRIPTION.test(rest)) isInDescription = true;

    if (!isInDescription) labels.push(word);
    else if (/^https?:|\w\w\.$/.test(word) && word !== "etc.") isInDescription = false;
    rest = rest.slice(word.length).trimStart();
  }
  return labels;
}
