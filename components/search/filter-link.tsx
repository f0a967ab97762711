import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import type { FilterName } from "@/lib/contract/filter-names";
import { filterPath } from "@/lib/contract/paths";
import { splitName } from "@/lib/model/split-name";

/** A cell's value, as a link to the reports that share it. */
export function FilterLink({ name, value }: { name: FilterName; value: string | null }): ReactNode {
  if (!value) return null;
  const isFunction = name === "topframe";
  return (
    <Link
      href={filterPath(name, value)}
      title={value}
      className={`link-quiet line-clamp-2 text-xs leading-5 wrap-anywhere ${isFunction ? "font-mono" : ""}`}
    >
      {isFunction
        ? splitName(value)
            .short.split(/(?<=::)/)
            .map((part, index) => (
              <span key={index} className="inline-block max-w-full truncate align-top">
                {part}
              </span>
            ))
        : value}
    </Link>
  );
}
