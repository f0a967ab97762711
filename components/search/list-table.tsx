"use client";

import type { ColumnDef, Header, RowData } from "@tanstack/react-table";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { Panel } from "@/components/ui/panel";
import { Table } from "@/components/ui/table";
import { defaultOrder } from "@/lib/contract/sorts";
import { viewPath } from "@/lib/search/browser";
import { Menu } from "./menu";
import type { Features } from "./table-features";
import { useListTable, type ListState } from "./use-list-table";

export type ListProps = ListState & { heading: ReactNode; tools?: ReactNode };

type Props<Row extends RowData> = ListProps & {
  label: string;
  columns: ColumnDef<Features, Row>[];
  rows: Row[];
  /** The choices in the Sort menu, by sort. */
  sorts: Record<string, string>;
};

const NARROWEST_MAIN_COLUMN_REM = 16;

function HeaderCell<Row extends RowData>({
  header: { column },
  view,
}: { header: Header<Features, Row> } & Pick<ListState, "view">): ReactNode {
  const page = usePathname();
  const { header, meta } = column.columnDef;
  const title = String(header);
  const sorted = column.getIsSorted();
  const order = sorted ? (sorted === "asc" ? "desc" : "asc") : defaultOrder(column.id);
  return (
    <th
      scope="col"
      aria-sort={sorted ? `${sorted}ending` : undefined}
      style={meta?.width ? { width: `${meta.width}rem` } : undefined}
      className={meta?.width ? "max-md:hidden" : ""}
    >
      {column.getCanSort() ? (
        <Link
          href={viewPath(page, view, { sort: column.id, order })}
          className={`link-quiet ${sorted ? "text-ink" : ""}`}
        >
          {title}
          {sorted && <span aria-hidden> {sorted === "asc" ? "↑" : "↓"}</span>}
        </Link>
      ) : (
        title
      )}
    </th>
  );
}

export function ListTable<Row extends RowData & { key: string }>(props: Props<Row>): ReactNode {
  const { label, heading, tools, columns, rows, sorts, view, sort } = props;
  const page = usePathname();
  const table = useListTable(columns, rows, props);
  const width = table
    .getVisibleLeafColumns()
    .reduce((rem, { columnDef }) => rem + (columnDef.meta?.width ?? NARROWEST_MAIN_COLUMN_REM), 0);
  const menus = (
    <>
      <Menu label={`Sort: ${sorts[sort] ?? sort}`}>
        {Object.entries(sorts).map(([id, name]) => (
          <Link
            key={id}
            href={viewPath(page, view, { sort: id, order: undefined })}
            aria-current={id === sort}
            className="aria-[current=true]:font-semibold"
          >
            {name}
          </Link>
        ))}
      </Menu>
      <Menu label="Columns" className="max-md:hidden">
        {table
          .getAllLeafColumns()
          .filter((column) => column.getCanHide())
          .map((column) => (
            <label key={column.id}>
              <input
                type="checkbox"
                checked={column.getIsVisible()}
                onChange={column.getToggleVisibilityHandler()}
              />
              {String(column.columnDef.header)}
            </label>
          ))}
      </Menu>
      {tools}
    </>
  );
  return (
    <Panel flush title={heading} actions={menus}>
      <div className="overflow-x-auto">
        <div style={{ minWidth: `${width}rem` }} className="max-md:min-w-0!">
          <Table label={label} className="table-fixed">
            <thead>
              {table.getHeaderGroups().map(({ id, headers }) => (
                <tr key={id}>
                  {headers.map((header) => (
                    <HeaderCell key={header.id} header={header} view={view} />
                  ))}
                </tr>
              ))}
            </thead>
            <tbody>
              {table.getRowModel().rows.map((row) => (
                <tr key={row.id}>
                  {row.getVisibleCells().map((cell) => (
                    <td
                      key={cell.id}
                      className={`py-1.5 ${cell.column.columnDef.meta?.width ? "pr-0 text-xs leading-5 max-md:hidden" : ""}`}
                    >
                      <table.FlexRender cell={cell} />
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </Table>
        </div>
      </div>
    </Panel>
  );
}
