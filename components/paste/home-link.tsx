"use client";

import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { handOverPaste } from "./hand-over";

/** Leads to an empty paste box. A result has the home page's address too, so a plain link would keep it. */
export function HomeLink({ className, children }: { className: string; children: ReactNode }): ReactNode {
  return (
    <Link href="/" className={className} onNavigate={() => handOverPaste(null)}>
      {children}
    </Link>
  );
}
