import { stringify } from "csv-stringify/sync";
import { listedReportSchema, type ExportRequest, type ListedReportJson } from "@/lib/contract/search";

type Pages = AsyncIterable<ListedReportJson[]>;

const COLUMNS = listedReportSchema.keyof().options;

/** A cell that a spreadsheet would run gets a leading apostrophe. Some split at semicolons and tabs, unless quoted. */
export function toCsv(records: object[], columns: string[], header = false): string {
  return stringify(records, { columns, header, escape_formulas: true, quoted_match: /[\r;\t]/ });
}

async function* writeCsv(pages: Pages): AsyncGenerator<string> {
  yield toCsv([], COLUMNS, true);
  for await (const reports of pages) {
    const records = reports.map((report) => ({ ...report, labels: report.labels.join(", ") }));
    if (records.length > 0) yield toCsv(records, COLUMNS);
  }
}

async function* writeJson(pages: Pages): AsyncGenerator<string> {
  let last: string | undefined;
  yield "[\n";
  for await (const reports of pages) {
    const lines = [...(last ? [last] : []), ...reports.map((report) => JSON.stringify(report))];
    last = lines.pop();
    if (lines.length > 0) yield `${lines.join(",\n")},\n`;
  }
  yield last ? `${last}\n]\n` : "]\n";
}

/** The file's text, in pieces that each end a line. */
export function writeExport(format: ExportRequest["format"], pages: Pages): AsyncGenerator<string> {
  return format === "csv" ? writeCsv(pages) : writeJson(pages);
}
