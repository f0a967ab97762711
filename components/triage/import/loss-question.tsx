import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { count } from "@/lib/model/count";
import type { Loss } from "@/lib/triage/find-loss";

type Props = { losses: Loss[]; onReplace: () => void; onKeep: () => void };

function whatGoes({ comments, events }: Loss): string {
  const parts = [comments > 0 && count(comments, "comment"), events > 0 && count(events, "timeline event")];
  return parts.filter(Boolean).join(" and ") || "some of its text";
}

export function LossQuestion({ losses, onReplace, onKeep }: Props): ReactNode {
  return (
    <Notice
      tone="warn"
      title="Not imported yet: this copy is shorter than the stored one"
      className="wrap-anywhere"
    >
      <div className="space-y-2">
        {losses.map((loss) => (
          <div key={loss.key} className="space-y-1">
            <p>
              {loss.key} would lose {whatGoes(loss)}.
            </p>
            {loss.quotes.map(({ author, text }, index) => (
              <blockquote key={index} className="line-clamp-2 border-l-2 border-line-strong pl-2">
                {author && <span className="font-medium">{author}: </span>}
                {text}
              </blockquote>
            ))}
          </div>
        ))}
        <p>Replace it only if that was removed on purpose. This cannot be undone.</p>
        <div className="flex flex-wrap gap-2">
          <Button onClick={onKeep}>Keep the stored copy</Button>
          <Button variant="danger" onClick={onReplace}>
            Replace it
          </Button>
        </div>
      </div>
    </Notice>
  );
}
