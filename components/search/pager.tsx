import type { ReactNode } from "react";
import { buttonClass } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import { type View, viewPath } from "@/lib/search";

type Props = { page: string; view: View; previous: string | null; next: string | null };

export function Pager({ page, view, previous, next }: Props): ReactNode {
  if (!previous && !next) return null;
  return (
    <nav aria-label="Pages" className="flex gap-2">
      {previous && (
        <>
          <Link href={viewPath(page, view)} className={buttonClass({ variant: "quiet" })}>
            First
          </Link>
          <Link href={viewPath(page, view, { cursor: previous })} rel="prev" className={buttonClass()}>
            Previous
          </Link>
        </>
      )}
      {next && (
        <Link href={viewPath(page, view, { cursor: next })} rel="next" className={`ml-auto ${buttonClass()}`}>
          Next
        </Link>
      )}
    </nav>
  );
}
