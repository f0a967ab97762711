"use client";

import { useId, type ReactNode } from "react";
import { Button } from "@/components/ui/button";

type Props = { label: ReactNode; className?: string; children: ReactNode };

/** A popover under its button. The browser closes it on Escape or a click outside, and we do on following a link. */
export function Menu({ label, className, children }: Props): ReactNode {
  const id = useId();
  return (
    <>
      <Button size="small" popoverTarget={id} className={className}>
        {label}
      </Button>
      <div
        id={id}
        popover="auto"
        onClick={({ target, currentTarget }) =>
          target instanceof HTMLAnchorElement && currentTarget.hidePopover()
        }
        className="m-auto min-w-40 rounded-lg border bg-surface p-1 text-sm text-ink shadow-lg supports-[position-area:bottom]:inset-auto supports-[position-area:bottom]:m-0 supports-[position-area:bottom]:mt-1 supports-[position-area:bottom]:[position-area:bottom_span-left] supports-[position-area:bottom]:[position-try-fallbacks:flip-inline] *:flex *:items-center *:gap-2 *:rounded *:px-2.5 *:py-1 *:hover:bg-sunken"
      >
        {children}
      </div>
    </>
  );
}
