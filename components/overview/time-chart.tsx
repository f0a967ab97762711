import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { searchPath } from "@/lib/contract/paths";
import { count } from "@/lib/model/count";
import type { Period } from "@/lib/search";

const percent = (part: number, whole: number): string => `${(100 * part) / whole}%`;

/** Every period's label when there are few, and else evenly spaced years. */
function ticksOf(periods: Period[]): Map<Period, string> {
  if (periods.length <= 4) return new Map(periods.map((period) => [period, period.label]));
  const years = periods.filter((period) => period.startsYear);
  const ticked = years.length > 1 ? years : periods;
  const step = Math.ceil(ticked.length / (years.length > 1 ? 8 : 4));
  return new Map(
    ticked
      .filter((_, i) => i % step === 0)
      .map((period) => [period, years.length > 1 ? String(period.year) : period.label]),
  );
}

/** One column for each period, which links to `search` within it. */
export function TimeChart({ periods, search }: { periods: Period[]; search: string }): ReactNode {
  const highest = Math.max(...periods.map((period) => period.count));
  const ticks = ticksOf(periods);
  return (
    <div className="flex gap-2 text-xs text-muted tabular-nums">
      <div aria-hidden className="-mt-2 flex h-44 flex-col justify-between text-right">
        <span>{highest.toLocaleString("en")}</span>
        <span>0</span>
      </div>
      <ol className="flex min-w-0 flex-1 gap-px overflow-x-clip sm:gap-0.5">
        {periods.map((period) => {
          const words = `${period.label}: ${count(period.count, "report")}, ${period.open} open`;
          return (
            <li key={period.label} className="max-w-24 min-w-0 flex-1">
              <div className="h-40 border-b border-line-strong">
                {period.count > 0 && (
                  <Link
                    href={searchPath(`${search} created:${period.range}`)}
                    title={words}
                    aria-label={words}
                    className="flex h-full flex-col justify-end -outline-offset-2 hover:bg-sunken"
                  >
                    <span
                      style={{ height: percent(period.count, highest) }}
                      className="flex min-h-0.5 flex-col justify-end overflow-clip rounded-t-xs bg-line-strong"
                    >
                      <span style={{ height: percent(period.open, period.count) }} className="bg-accent" />
                    </span>
                  </Link>
                )}
              </div>
              <div aria-hidden className="h-5 pt-1 whitespace-nowrap">
                {ticks.get(period)}
              </div>
            </li>
          );
        })}
      </ol>
    </div>
  );
}

export function TimeChartLegend(): ReactNode {
  return (
    <>
      <span className="size-2.5 rounded-xs bg-accent" /> Open
      <span className="ml-2 size-2.5 rounded-xs bg-line-strong" /> Closed or not stated
    </>
  );
}
