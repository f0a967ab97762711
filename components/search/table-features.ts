import { columnVisibilityFeature, metaHelper, rowSortingFeature, tableFeatures } from "@tanstack/react-table";

/** `width` is in rem. The one column without a width takes the rest, and is the only one on a narrow screen. */
type ColumnMeta = { width?: number; isOptional?: boolean };

export const features = tableFeatures({
  columnVisibilityFeature,
  rowSortingFeature,
  columnMeta: metaHelper<ColumnMeta>(),
});

export type Features = typeof features;
