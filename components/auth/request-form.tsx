"use client";

import { createContext, use, type ReactNode, type SubmitEvent } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { FailureText } from "./failure-text";
import { ShownOnce } from "./shown-once";
import { useHydrated } from "./use-hydrated";
import { useRequest, type RequestProps } from "./use-request";

/** Lets whatever holds a form close it once it has done its job. */
export const FormDone = createContext<(() => void) | null>(null);

type Props = RequestProps & {
  submit: string;
  variant?: "primary" | "secondary" | "danger";
  /** What to say afterwards, above the secret if the reply has one. */
  done?: string;
  /** The form is for someone who has no session yet. */
  isSignIn?: boolean;
  className?: string;
  children?: ReactNode;
};

/** A blank field is null, and fields named `name[]` make a list. */
function readFields(form: HTMLFormElement): object {
  const data = new FormData(form);
  const fields = [...data.keys()].map((name) =>
    name.endsWith("[]") ? [name.slice(0, -2), data.getAll(name)] : [name, data.get(name) || null],
  );
  return Object.fromEntries(fields) as object;
}

/** Sends its fields as JSON, along with `body`. */
export function RequestForm({
  submit,
  variant = "primary",
  done,
  isSignIn,
  className = "space-y-3",
  children,
  ...request
}: Props): ReactNode {
  const { isBusy, outcome, send } = useRequest(request);
  const onDone = use(FormDone);
  const isHydrated = useHydrated();

  function onSubmit(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    const form = event.currentTarget;
    send(readFields(form), onDone ?? (() => form.reset()));
  }

  return (
    <form method="post" onSubmit={onSubmit} aria-busy={isBusy} className={className}>
      {children}
      <Button
        type="submit"
        variant={variant}
        disabled={!isHydrated}
        className={isBusy ? "cursor-progress" : ""}
      >
        {submit}
        {isBusy && "…"}
      </Button>
      {outcome?.ok === false && (
        <Notice tone="bad" className="basis-full wrap-anywhere">
          {isSignIn ? outcome.message : <FailureText failure={outcome} />}
        </Notice>
      )}
      {outcome?.ok &&
        done &&
        (outcome.reply.secret ? (
          <ShownOnce note={done} secret={outcome.reply.secret} />
        ) : (
          <p role="status" className="text-good">
            {[done, ...(outcome.reply.notes ?? [])].join(" ")}
          </p>
        ))}
    </form>
  );
}
