import type { ReactNode } from "react";
import { RequestButton } from "./on-demand";

export function SourceActions({ id, name }: { id: number; name: string }): ReactNode {
  return (
    <div className="flex flex-wrap items-center gap-2">
      <RequestButton url="/api/sources/sync" body={{ id }} what={name}>
        Sync now
      </RequestButton>
      <RequestButton
        url="/api/sources"
        method="DELETE"
        body={{ id }}
        what={name}
        variant="danger"
        confirm={`Stop syncing ${name}? The reports that it brought stay.`}
      >
        Remove
      </RequestButton>
    </div>
  );
}
