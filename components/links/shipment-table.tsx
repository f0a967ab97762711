import type { ReactNode } from "react";
import { Panel } from "@/components/ui/panel";
import { Table } from "@/components/ui/table";
import { METHOD_WORDS } from "@/lib/fixes";
import type { CommitView } from "@/lib/queries/get-commit";
import { RefLink } from "./ref-link";

export function ShipmentTable({
  commit: { hash, repo, shipments, hasHistory },
}: {
  commit: CommitView;
}): ReactNode {
  if (shipments.length === 0) {
    return (
      <Panel title="Releases and backports">
        <p className="text-muted">
          {hasHistory
            ? "No release line has this change."
            : `Import a clone of ${repo ?? "its repository"} to see which releases have it.`}
        </p>
      </Panel>
    );
  }
  return (
    <Panel title="Releases and backports" flush>
      <Table label="The first release of each line that has this change">
        <thead>
          <tr>
            <th>First release</th>
            <th className="hidden sm:table-cell">Release line</th>
            <th>How it got there</th>
          </tr>
        </thead>
        <tbody>
          {shipments.map(({ line, ref, isImported, method, release }) => (
            <tr key={ref}>
              <td className="font-medium">
                {release ?? (
                  <span className="font-normal text-muted">{hasHistory ? "None yet" : "Unknown"}</span>
                )}
                <div className="text-xs font-normal text-muted sm:hidden">{line}</div>
              </td>
              <td className="hidden wrap-anywhere sm:table-cell">
                {line ?? "Unknown"}
                {!method && <span className="text-muted"> and later</span>}
              </td>
              <td className="wrap-anywhere">
                {ref === hash ? (
                  "This commit"
                ) : (
                  <>
                    {method ? "Backport" : "Original"}{" "}
                    <RefLink target={ref} repo={repo} isImported={isImported} />
                  </>
                )}
                {method && <span className="text-muted">, tied {METHOD_WORDS[method]}</span>}
              </td>
            </tr>
          ))}
        </tbody>
      </Table>
    </Panel>
  );
}
