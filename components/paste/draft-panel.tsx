import { useState, type ReactNode } from "react";
import { buttonClass } from "@/components/ui/button";
import { CopyButton } from "@/components/ui/copy-button";
import { ExternalLink } from "@/components/ui/external-link";
import { Field, Input, Textarea } from "@/components/ui/field";
import { draftReport } from "@/lib/reproduce/browser";
import type { Signed } from "@/lib/signature";

export function DraftPanel({
  crash,
  build,
  isOpen,
}: {
  crash: Signed;
  build: string;
  isOpen: boolean;
}): ReactNode {
  const [draft, setDraft] = useState(() => draftReport(crash, build));
  return (
    <details open={isOpen} className="rounded-lg border bg-surface">
      <summary className="disclosure px-4 py-2.5 font-semibold">
        Draft bug report
        {!isOpen && <span className="ml-2.5 text-xs font-normal text-muted">if yours is a new bug</span>}
      </summary>
      <div className="space-y-3 border-t p-4">
        <Field label="Title">
          <Input value={draft.title} onChange={({ target }) => setDraft({ ...draft, title: target.value })} />
        </Field>
        <Field
          label="Description"
          hint="Home folders are replaced by ~. Check for anything else that is private."
        >
          <Textarea
            rows={14}
            spellCheck={false}
            className="font-mono text-code whitespace-pre"
            value={draft.body}
            onChange={({ target }) => setDraft({ ...draft, body: target.value })}
          />
        </Field>
        <div className="flex flex-wrap gap-2">
          <CopyButton text={draft.title} what="of the draft">
            Copy title
          </CopyButton>
          <CopyButton text={draft.body} what="of the draft">
            Copy description
          </CopyButton>
          {draft.tracker && (
            <ExternalLink href={draft.tracker} className={buttonClass({ size: "small" })} isNewTab>
              Open the tracker
            </ExternalLink>
          )}
        </div>
      </div>
    </details>
  );
}
