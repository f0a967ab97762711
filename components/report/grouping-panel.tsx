import type { ReactNode } from "react";
import { SignatureNote } from "@/components/crash/signature-note";
import { JoinReasonText } from "@/components/group/join-reason";
import { count } from "@/components/ui/count";
import { Link } from "@/components/ui/link";
import { Panel } from "@/components/ui/panel";
import { groupPath } from "@/lib/contract/paths";
import type { ReportView } from "@/lib/queries/get-report";

export function GroupingPanel({ report }: { report: ReportView }): ReactNode {
  const { group, groupReason, broadReason, crashes } = report;
  if (!group) return null;
  const link = (
    <Link href={groupPath(group.key)} className="link">
      {count(group.size, "report")}
    </Link>
  );
  return (
    <Panel title="Group" actions={link}>
      <div className="space-y-3 wrap-anywhere">
        <p>
          {groupReason ? <JoinReasonText reason={groupReason} /> : "No other report is known to be this bug."}
        </p>
        {crashes[0] && <SignatureNote text={crashes[0].signature.text} broadReason={broadReason} />}
      </div>
    </Panel>
  );
}
