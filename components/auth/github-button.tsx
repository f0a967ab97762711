import type { ReactNode } from "react";
import { RequestButton } from "./request-button";

export function GitHubButton({ next }: { next: string }): ReactNode {
  return (
    <div className="flex flex-wrap gap-2 border-t pt-4">
      <RequestButton url="/api/auth/github" body={{ next }} size="normal" className="w-full">
        Sign in with GitHub
      </RequestButton>
    </div>
  );
}
