import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";

type Props = { text: string; broadReason: string | null };

export function SignatureNote({ text, broadReason }: Props): ReactNode {
  return (
    <div className="space-y-2">
      <p className="font-mono text-xs leading-5 text-muted wrap-anywhere">
        <span className="sr-only">Signature: </span>
        {text}
      </p>
      {broadReason && (
        <p>
          <Badge tone="warn">Broad</Badge> {broadReason} It joins no reports by itself.
        </p>
      )}
    </div>
  );
}
