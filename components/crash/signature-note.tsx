import { Fragment, type ReactNode } from "react";
import { Badge } from "@/components/ui/badge";

type Props = { text: string; broadReason: string | null };

export function SignatureNote({ text, broadReason }: Props): ReactNode {
  return (
    <div className="space-y-2">
      <ol
        aria-label="Signature"
        className="border-l-2 border-accent pl-2.5 font-mono text-xs leading-5 text-muted"
      >
        {text.split(" | ").map((part, index) => (
          <li key={index} className="pl-3 -indent-3 wrap-anywhere">
            {part.split(/(?<=::)/).map((piece, place) => (
              <Fragment key={place}>
                {piece}
                <wbr />
              </Fragment>
            ))}
          </li>
        ))}
      </ol>
      {broadReason && (
        <p>
          <Badge tone="warn">Broad</Badge> {broadReason} It joins no reports by itself.
        </p>
      )}
    </div>
  );
}
