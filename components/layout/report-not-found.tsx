import type { ReactNode } from "react";
import { DeadEnd } from "./dead-end";

export function ReportNotFound(): ReactNode {
  return (
    <DeadEnd title="This report is not here">
      <p>
        It has not been imported, or a maintainer deleted it. Whoever runs this server can add it with{" "}
        <code className="whitespace-nowrap text-ink">crashdex import ISSUE-URL</code>.
      </p>
    </DeadEnd>
  );
}
