import type { ReactNode } from "react";
import { DateText } from "@/components/ui/date-text";
import { Field, Input } from "@/components/ui/field";
import { Panel } from "@/components/ui/panel";
import type { TokenRow } from "@/lib/queries/get-account";
import { RequestButton } from "./request-button";
import { RequestForm } from "./request-form";

export function TokenPanel({ tokens }: { tokens: TokenRow[] }): ReactNode {
  return (
    <Panel title="API tokens">
      <p className="mb-3 text-muted">
        A script that sends <code>Authorization: Bearer TOKEN</code> tags fixes in your name.
      </p>
      <RequestForm
        url="/api/tokens"
        submit="Create token"
        done="Copy the token now. It is not shown again."
        className="flex flex-wrap items-end gap-3"
      >
        <Field label="What it is for" className="flex-1 basis-48">
          <Input name="name" required maxLength={80} placeholder="release bot" autoComplete="off" />
        </Field>
      </RequestForm>
      {tokens.length > 0 && (
        <ul className="mt-4 divide-y border-t">
          {tokens.map(({ id, name, createdAt, lastUsedAt }) => (
            <li key={id} className="flex flex-wrap items-center gap-x-3 py-2.5 last:pb-0">
              <div className="min-w-0 flex-1">
                <p className="font-medium wrap-anywhere">{name}</p>
                <p className="text-xs text-muted">
                  Created <DateText date={createdAt} />, last used{" "}
                  <DateText date={lastUsedAt} fallback="never" />
                </p>
              </div>
              <RequestButton url="/api/tokens" method="DELETE" body={{ id }} variant="danger" what={name}>
                Revoke
              </RequestButton>
            </li>
          ))}
        </ul>
      )}
    </Panel>
  );
}
