import type { ReactNode } from "react";
import type { Viewer } from "@/lib/auth/roles";
import type { LinkJson } from "@/lib/contract/links";
import type { DecisionLog } from "@/lib/queries/get-decisions";
import { LINK_WORDS } from "@/lib/triage/describe-action";
import { RequestButton } from "./on-demand";

type Props = { viewer: Viewer | null; log: DecisionLog; reportKey: string; link: LinkJson };

export function LinkActions({ viewer, log, reportKey, link }: Props): ReactNode {
  if (!viewer) return null;
  const body = { report: reportKey, link: link.kind, target: link.target, seen: log.seen };
  const what = `that ${reportKey} is ${LINK_WORDS[link.kind]} ${link.target}`;
  return (
    <div className="flex flex-wrap items-center gap-1.5">
      {link.status === "suggested" && (
        <RequestButton url="/api/decisions" body={{ ...body, kind: "confirm-link" }} what={what}>
          Confirm
        </RequestButton>
      )}
      <RequestButton url="/api/decisions" body={{ ...body, kind: "reject-link" }} what={what}>
        Reject
      </RequestButton>
    </div>
  );
}
