"use client";

import { useEffect, useRef, useState, type ReactNode } from "react";
import { FormDone } from "@/components/auth/request-form";
import { useHydrated } from "@/components/auth/use-hydrated";
import { Button } from "@/components/ui/button";

export type Tool = { name: string; form: ReactNode };

/** A row of buttons, each of which opens its form below. Escape closes it. */
export function ToolBar({ tools }: { tools: Tool[] }): ReactNode {
  const [openName, setOpenName] = useState<string | null>(null);
  const [isSaved, setSaved] = useState(false);
  const opener = useRef<HTMLElement>(null);
  const panel = useRef<HTMLDivElement>(null);
  const isHydrated = useHydrated();
  const open = tools.find((tool) => tool.name === openName);

  useEffect(() => {
    const firstField = panel.current?.querySelector<HTMLElement>("input, select, textarea");
    (firstField ?? opener.current)?.focus();
  }, [openName]);

  function show(name: string | null, saved = false): void {
    setOpenName(name);
    setSaved(saved);
  }

  return (
    <div className="space-y-2" onKeyDown={(event) => event.key === "Escape" && show(null)}>
      <div role="group" aria-label="Maintainer's tools" className="flex flex-wrap items-center gap-1.5">
        {tools.map(({ name }) => (
          <Button
            key={name}
            size="small"
            variant={name === openName ? "primary" : "secondary"}
            disabled={!isHydrated}
            aria-expanded={name === openName}
            onClick={(event) => {
              opener.current = event.currentTarget;
              show(name === openName ? null : name);
            }}
          >
            {name}
          </Button>
        ))}
        <span role="status" className="text-xs text-good">
          {isSaved && "Saved. It can be undone under Decisions."}
        </span>
      </div>
      {open && (
        <div key={open.name} ref={panel} className="max-w-2xl rounded-lg border bg-surface p-4">
          <FormDone value={() => show(null, true)}>{open.form}</FormDone>
        </div>
      )}
    </div>
  );
}
