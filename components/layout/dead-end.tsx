import type { ReactNode } from "react";
import { buttonClass } from "@/components/ui/button";
import { Link } from "@/components/ui/link";

type Props = { title: string; action?: ReactNode; children: ReactNode };

/** A whole page for something that is missing or has failed. */
export function DeadEnd({ title, action, children }: Props): ReactNode {
  return (
    <div className="mx-auto max-w-lg py-16 text-center">
      <h1 className="text-xl font-semibold tracking-tight">{title}</h1>
      <div className="mt-2 space-y-3 text-muted">{children}</div>
      <div className="mt-5 flex flex-wrap justify-center gap-2">
        {action}
        <Link href="/reports" className={buttonClass()}>
          Browse reports
        </Link>
        <Link href="/" className={buttonClass()}>
          Paste a crash
        </Link>
      </div>
    </div>
  );
}
