import type { ColumnDef, RowData } from "@tanstack/react-table";
import type { ReportRow } from "@/lib/queries/search/report-rows";
import { FilterLink } from "./filter-link";
import type { Features } from "./table-features";

const COLUMNS = [
  { id: "frame", header: "Top frame", field: "topFrame", filter: "topframe", width: 12.5 },
  { id: "pass", header: "Pass", field: "pass", filter: "pass", width: 9.5 },
  { id: "kind", header: "Kind", field: "kind", filter: "kind", width: 6 },
  { id: "tool", header: "Tool", field: "tool", filter: "tool", width: 5 },
  { id: "version", header: "Version", field: "version", filter: "version", width: 5 },
  { id: "target", header: "Target", field: "architecture", filter: "target", width: 5 },
] as const;

/** The columns about a report's first crash, for rows that are or represent a report. */
export function crashColumns<Row extends RowData>(
  reportOf: (row: Row) => ReportRow,
  { shown, sortable }: { shown: string[]; sortable: readonly string[] },
): ColumnDef<Features, Row>[] {
  return COLUMNS.map(({ id, header, field, filter, width }) => ({
    id,
    header,
    accessorFn: (row) => reportOf(row)[field],
    cell: ({ row }) => <FilterLink name={filter} value={reportOf(row.original)[field]} />,
    enableSorting: sortable.includes(id),
    meta: { width, isOptional: !shown.includes(id) },
  }));
}
