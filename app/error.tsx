"use client";

import type { ReactNode } from "react";
import { DeadEnd } from "@/components/layout/dead-end";
import { Button } from "@/components/ui/button";

export default function PageError({ error }: { error: Error & { digest?: string } }): ReactNode {
  const retry = (
    <Button variant="primary" onClick={() => location.reload()}>
      Try again
    </Button>
  );
  return (
    <DeadEnd title="This page could not be shown" action={retry}>
      <p>
        If trying again does not help, the{" "}
        <a href="/api/v1/health" className="link">
          health check
        </a>{" "}
        says whether the database can be reached.
      </p>
      {error.digest && (
        <p>
          The server’s log has the cause under <code className="text-ink">{error.digest}</code>.
        </p>
      )}
    </DeadEnd>
  );
}
