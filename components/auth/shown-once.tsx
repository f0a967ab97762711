import type { ReactNode } from "react";
import { CopyButton } from "@/components/ui/copy-button";
import { Notice } from "@/components/ui/notice";

export function ShownOnce({ note, secret }: { note: string; secret: string }): ReactNode {
  return (
    <div role="status" className="basis-full text-left">
      <Notice tone="good" title={note}>
        <div className="flex items-start gap-2">
          <code className="min-w-0 wrap-anywhere select-all">{secret}</code>
          <CopyButton text={secret} what="it" />
        </div>
      </Notice>
    </div>
  );
}
