import type { ReactNode } from "react";

const ROW_WIDTHS = ["w-3/4", "w-1/2", "w-2/3", "w-2/5", "w-3/5"];

export function Skeleton({ label }: { label: string }): ReactNode {
  return (
    <div role="status" className="space-y-3 rounded-lg border bg-surface p-4">
      <p className="text-muted">{label}</p>
      {ROW_WIDTHS.map((width) => (
        <div key={width} className={`h-3 rounded bg-line motion-safe:animate-pulse ${width}`} />
      ))}
    </div>
  );
}
