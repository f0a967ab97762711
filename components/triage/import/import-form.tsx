import { useState, type ReactNode, type SubmitEvent } from "react";
import { useHydrated } from "@/components/auth/use-hydrated";
import { Button } from "@/components/ui/button";
import { ImportOutcome } from "./import-outcome";
import type { Import } from "./send-import";

type Props = { submit: string; read: (fields: FormData) => Import[]; children?: ReactNode };

/** Sends its imports one after another, and shows what came of each. The fields keep what was typed. */
export function ImportForm({ submit, read, children }: Props): ReactNode {
  const [outcomes, setOutcomes] = useState<ReactNode[]>([]);
  const [running, setRunning] = useState<string | null>(null);
  const isHydrated = useHydrated();

  async function run(imports: Import[]): Promise<void> {
    setOutcomes([]);
    for (const [index, { name, send }] of imports.entries()) {
      setRunning(name);
      const outcome = await send();
      setOutcomes((earlier) => [...earlier, <ImportOutcome key={index} name={name} outcome={outcome} />]);
    }
    setRunning(null);
  }

  function onSubmit(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    if (!running) void run(read(new FormData(event.currentTarget)));
  }

  return (
    <form onSubmit={onSubmit} className="space-y-3">
      {children}
      <Button type="submit" disabled={!isHydrated}>
        {submit}
      </Button>
      <div role="status" className="space-y-2 empty:hidden">
        {outcomes}
        {running && <p className="text-muted wrap-anywhere">Importing {running}…</p>}
      </div>
    </form>
  );
}
