import { decodeHTMLStrict } from "entities";
import { issueKey } from "@/lib/model/keys";
import type { Thread } from "@/lib/model/thread";
import { newThread } from "../new-thread";
import { withoutFooter } from "./clean-body";

const REPO = "llvm/llvm-project";
const TABLE_LENGTH = 4_000;

/** The table's rows. Web copies put pipes, tabs or line breaks between the cells. */
// | Issue | 172789 | Summary | Crash in X | Labels | mlir, crash | Assignees | | Reporter | someone |
const ISSUE_ROW = /^[ \t|]*Issue[\s|]{1,200}\[?(\d+)(?:\]\(\S*\))?[\s|-]{1,200}Summary\b/m;
const LATER_ROWS = ["Labels", "Assignees", "Reporter"].map(
  (name) => new RegExp(`^[ \\t|]{0,40}${name}\\b`, "m"),
);
const REPORTER_CELL = /^[\s|]*([\w[\]-]+)[ \t]*(?:\n?[ \t]*\|)?/;
const HTML_TABLE = /<th>\s*Issue\s*<\/th>/;
const TABLE_TAGS = /<\/?(?:table|tbody|tr|th|td|a)\b[^<>]*>/g;
/** What is left of the tracking image. */
const EMPTY_IMAGE = /!\[\]\(\S*\)$/;

export function looksLikeLlvmBugs(text: string): boolean {
  return (fromHtml(text) ?? fromText(text)) !== null;
}

/** The mail that llvm-bugs sends for a new GitHub issue, as HTML or as a web archive shows it. */
export function readLlvmBugs(text: string, date: string | null = null): Thread | null {
  const report = fromHtml(text) ?? fromText(text);
  if (!report) return null;
  const { number, title, labels, reporter, body } = report;
  const key = issueKey(REPO, number);
  const url = `https://github.com/${REPO}/issues/${number}`;
  return newThread({
    key,
    origin: "mail",
    // Not the message's id, which a web copy lacks: both are the same part.
    part: { id: key, isReply: false },
    title,
    url,
    labels,
    posts: [{ author: reporter, createdAt: date, url, body }],
  });
}

type Report = { number: string; title: string; labels: string[]; reporter: string; body: string };

function fromText(text: string): Report | null {
  const issue = ISSUE_ROW.exec(text.slice(0, TABLE_LENGTH));
  if (!issue) return null;
  let rest = text.slice(issue.index + issue[0].length);
  const cells: string[] = [];
  for (const row of LATER_ROWS) {
    const found = row.exec(rest.slice(0, TABLE_LENGTH));
    if (!found) return null;
    cells.push(cellText(rest.slice(0, found.index)));
    rest = rest.slice(found.index + found[0].length);
  }
  const [cell, reporter] = REPORTER_CELL.exec(rest) ?? [];
  if (!cell || !reporter) return null;

  const [title = "", labels = ""] = cells;
  const body = withoutFooter(rest.slice(cell.length));
  const image = EMPTY_IMAGE.exec(body.slice(-TABLE_LENGTH))?.[0] ?? "";
  return {
    number: issue[1] ?? "",
    title,
    labels: labels.split(",").flatMap((label) => label.trim() || []),
    reporter,
    body: body.slice(0, body.length - image.length).trim(),
  };
}

function cellText(cell: string): string {
  return cell.replace(/\s+/g, " ").replace(/^[ |]+|(?: ?\|){0,3} ?$/g, "");
}

/** Slices, and does not parse: the report's template arguments stand in `<pre>` looking like tags. */
function fromHtml(html: string): Report | null {
  const table = HTML_TABLE.exec(html)?.index;
  const start = html.indexOf("<pre>", table);
  if (table === undefined || start < 0) return null;
  const rows = html
    .slice(table, Math.min(start, table + TABLE_LENGTH))
    .replace(/\s+/g, " ")
    .replace(TABLE_TAGS, "\n");
  const report = fromText(decodeHTMLStrict(rows));
  const rest = html.slice(start + "<pre>".length);
  const image = rest.search(/<\/pre>\s*<img\b/);
  const end = image >= 0 ? image : rest.lastIndexOf("</pre>");
  return report && { ...report, body: decodeHTMLStrict(end < 0 ? rest : rest.slice(0, end)).trim() };
}
