import type { ReactNode } from "react";
import { SignatureNote } from "@/components/crash/signature-note";
import { JoinReasonText } from "@/components/group/join-reason";
import { Link } from "@/components/ui/link";
import { Panel } from "@/components/ui/panel";
import { groupPath } from "@/lib/contract/paths";
import { count } from "@/lib/model/count";
import type { ReportView } from "@/lib/queries/get-report";

export function GroupingPanel({ report }: { report: ReportView }): ReactNode {
  const { group, groupReason, broadReason, crashes } = report;
  if (!group) return null;
  // The report that a group is named after was joined by the others, so it has no reason of its own.
  const membership =
    group.size > 1
      ? `${count(group.size - 1, "other report is", "other reports are")} this bug. The group says why.`
      : "No other report is known to be this bug.";
  const link = (
    <Link href={groupPath(group.key)} className="link">
      {count(group.size, "report")}
    </Link>
  );
  return (
    <Panel title="Group" actions={link}>
      <div className="space-y-3 wrap-anywhere">
        <p>{groupReason ? <JoinReasonText reason={groupReason} /> : membership}</p>
        {crashes[0] && <SignatureNote text={crashes[0].signature.text} broadReason={broadReason} />}
      </div>
    </Panel>
  );
}
