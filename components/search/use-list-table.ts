import {
  functionalUpdate,
  useTable,
  type ColumnDef,
  type ColumnVisibilityState,
  type ReactTable,
  type RowData,
} from "@tanstack/react-table";
import { usePathname, useRouter } from "next/navigation";
import { startTransition, useMemo, useOptimistic } from "react";
import type { Order } from "@/lib/contract/sorts";
import type { View } from "@/lib/search";
import { viewPath } from "@/lib/search/browser";
import { features, type Features } from "./table-features";

export type ListState = { view: View; sort: string; order: Order };

function visibilityOf<Row extends RowData>(
  columns: ColumnDef<Features, Row>[],
  chosen?: string,
): ColumnVisibilityState {
  const isShown = ({ id = "", meta }: ColumnDef<Features, Row>): boolean =>
    meta?.width === undefined || (chosen ? chosen.split(",").includes(id) : !meta.isOptional);
  return Object.fromEntries(columns.map((column) => [column.id ?? "", isShown(column)]));
}

/** A table whose state is the URL. The database sorts and pages it. */
export function useListTable<Row extends RowData & { key: string }>(
  columns: ColumnDef<Features, Row>[],
  data: Row[],
  { view, sort, order }: ListState,
): ReactTable<Features, Row> {
  const router = useRouter();
  const page = usePathname();
  const [chosen, showAtOnce] = useOptimistic(view.columns);
  const columnVisibility = useMemo(() => visibilityOf(columns, chosen), [columns, chosen]);
  const sorting = useMemo(() => [{ id: sort, desc: order === "desc" }], [sort, order]);
  return useTable({
    features,
    columns,
    data,
    getRowId: (row) => row.key,
    manualSorting: true,
    enableSortingRemoval: false,
    state: { columnVisibility, sorting },
    onColumnVisibilityChange(update) {
      const visibility = functionalUpdate(update, columnVisibility);
      const shown = Object.keys(visibility)
        .filter((id) => visibility[id])
        .join(",");
      startTransition(() => {
        showAtOnce(shown);
        router.replace(viewPath(page, view, { columns: shown }), { scroll: false });
      });
    },
  });
}
