import type { ReactNode } from "react";
import { ReportCell } from "@/components/search/report-cell";
import { StatusBadge } from "@/components/search/status-badge";
import { Badge } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import { Panel } from "@/components/ui/panel";
import { groupPath, searchPath } from "@/lib/contract/paths";
import { count } from "@/lib/model/count";
import type { GroupRow } from "@/lib/queries/list-groups";
import type { ReportRow } from "@/lib/queries/search/report-rows";

type Row = { report: ReportRow; href?: string; aside: ReactNode };
type ListProps = { title: string; all: { href: string; label: string }; rows: Row[]; whenEmpty: string };

function CrashList({ title, all, rows, whenEmpty }: ListProps): ReactNode {
  const link = (
    <Link href={all.href} className="link">
      {all.label}
    </Link>
  );
  return (
    <Panel title={title} actions={link} flush>
      {rows.length === 0 && <p className="px-4 py-3 text-muted">{whenEmpty}</p>}
      <ul className="divide-y">
        {rows.map(({ report, href, aside }) => (
          <li key={report.key} className="flex items-start gap-x-3 gap-y-1 px-4 py-2.5 max-sm:flex-col">
            <div className="w-full min-w-0">
              <ReportCell report={report} href={href} />
            </div>
            <div className="flex shrink-0 items-end gap-1 sm:flex-col">{aside}</div>
          </li>
        ))}
      </ul>
    </Panel>
  );
}

export function CrashLists({ recent, frequent }: { recent: ReportRow[]; frequent: GroupRow[] }): ReactNode {
  const groupRows = frequent
    .filter(({ size }) => size > 1)
    .map(({ key, face, size, status }) => ({
      report: face,
      href: groupPath(key),
      aside: (
        <>
          <Badge tone="accent">{count(size, "report")}</Badge>
          {status === "fixed" && <StatusBadge status="fixed" />}
        </>
      ),
    }));
  return (
    <div className="grid grid-cols-1 items-start gap-4 pt-2 lg:grid-cols-2">
      <CrashList
        title="Recent crashes"
        all={{ href: searchPath("has:crash"), label: "All crashes" }}
        rows={recent.map((report) => ({ report, aside: <StatusBadge status={report.status} /> }))}
        whenEmpty="None of the imported reports has a crash in it."
      />
      <CrashList
        title="Frequent crashes"
        all={{ href: "/groups", label: "All groups" }}
        rows={groupRows}
        whenEmpty="No crash has been reported twice yet."
      />
    </div>
  );
}
