import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { filterText, type FilterName } from "@/lib/contract/filter-names";
import { searchPath } from "@/lib/contract/paths";
import type { FacetValue } from "@/lib/search";

type Props = { values: FacetValue[]; filter: FilterName; search: string; none: string };

/** Counts, the greatest first. Each links to `search` with its value as the filter. */
export function BarList({ values, filter, search, none }: Props): ReactNode {
  const [greatest] = values;
  if (!greatest) return <p className="text-muted">{none}</p>;
  return (
    <ol className="-my-1">
      {values.map(({ value, count }) => (
        <li key={value}>
          <Link
            href={searchPath(`${search} ${filterText(filter, value)}`)}
            title={value}
            className="group grid h-7 grid-cols-[minmax(0,3fr)_minmax(0,2fr)_auto] items-center gap-3"
          >
            <span className="truncate font-mono text-code group-hover:text-accent group-hover:underline">
              {value}
            </span>{" "}
            <span
              style={{ width: `${(100 * count) / greatest.count}%` }}
              className="h-2.5 min-w-0.5 rounded-xs bg-accent"
            />
            <span
              style={{ width: `${greatest.count.toLocaleString("en").length}ch` }}
              className="text-right whitespace-nowrap tabular-nums"
            >
              {count.toLocaleString("en")}
            </span>
          </Link>
        </li>
      ))}
    </ol>
  );
}
