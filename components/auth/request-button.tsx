"use client";

import type { ComponentProps, ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { FailureText } from "./failure-text";
import { ShownOnce } from "./shown-once";
import { useHydrated } from "./use-hydrated";
import { useRequest, type RequestProps } from "./use-request";

type Props = RequestProps &
  Pick<ComponentProps<typeof Button>, "variant" | "size" | "className"> & {
    /** What it acts on, for screen readers, where a list repeats the button. */
    what?: string;
    /** What to say above a secret in the reply. */
    done?: string;
    children: string;
  };

export function RequestButton({
  variant,
  size = "small",
  className,
  what,
  done = "",
  children,
  ...request
}: Props): ReactNode {
  const { isBusy, outcome, send } = useRequest(request);
  const isHydrated = useHydrated();
  return (
    <>
      <Button
        {...{ variant, size, className }}
        disabled={!isHydrated}
        aria-busy={isBusy}
        onClick={() => send()}
      >
        {children}
        {isBusy && "…"}
        {what && <span className="sr-only"> {what}</span>}
      </Button>
      {outcome?.ok === false && (
        <span role="alert" className="order-last basis-full text-xs text-bad wrap-anywhere">
          <FailureText failure={outcome} />
        </span>
      )}
      {outcome?.ok && outcome.reply.secret && (
        <div className="order-last basis-full">
          <ShownOnce note={done} secret={outcome.reply.secret} />
        </div>
      )}
    </>
  );
}
