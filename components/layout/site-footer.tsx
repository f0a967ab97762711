import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";

export function SiteFooter(): ReactNode {
  return (
    <footer className="border-t">
      <nav aria-label="More" className="mx-auto flex max-w-7xl gap-5 px-3 py-4 text-xs text-muted sm:px-6">
        <Link href="/activity" className="link-quiet">
          Activity
        </Link>
        <Link href="/compare" className="link-quiet">
          Compare
        </Link>
        <a href="/api/v1/openapi.json" className="link-quiet">
          API
        </a>
      </nav>
    </footer>
  );
}
