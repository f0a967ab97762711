import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { reportPath } from "@/lib/contract/paths";
import { shortRef } from "@/lib/fixes";
import type { JoinKind, JoinReason } from "@/lib/groups";

const LEADS: Record<JoinKind, string> = {
  merge: "A maintainer merged it with",
  duplicate: "A duplicate mark ties it to",
  fix: "Same fix as",
  signature: "Same signature as",
};

export function JoinReasonText({ reason }: { reason: JoinReason }): ReactNode {
  return (
    <>
      {LEADS[reason.kind]}{" "}
      <Link href={reportPath(reason.with)} className="link">
        {reason.with}
      </Link>
      {reason.fix && (
        <>
          : <code>{shortRef(reason.fix)}</code>
        </>
      )}
    </>
  );
}
