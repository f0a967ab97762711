import type { ReactNode } from "react";
import { count } from "@/lib/model/count";
import type { SyncRun } from "@/lib/sources/definition";

const OPEN_UP_TO = 3;

export function SyncFailures({ run: { failed, failures } }: { run: SyncRun }): ReactNode {
  if (failures.length === 0) return null;
  return (
    <details open={failed <= OPEN_UP_TO}>
      <summary className="disclosure font-medium">{count(failed, "item")} failed</summary>
      <ul className="mt-2 divide-y rounded-md border">
        {failures.map(({ name, reason }, index) => (
          <li key={index} className="grid gap-x-4 px-3 py-1.5 wrap-anywhere md:grid-cols-2">
            <span className="font-mono text-code">{name}</span>
            <span className="text-muted">{reason}</span>
          </li>
        ))}
        {failed > failures.length && (
          <li className="px-3 py-1.5 text-muted">
            And {(failed - failures.length).toLocaleString("en-US")} more.
          </li>
        )}
      </ul>
    </details>
  );
}
