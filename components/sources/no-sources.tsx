import type { ReactNode } from "react";
import { CommandLine } from "@/components/ui/command-line";
import { EmptyState } from "@/components/ui/empty-state";
import { Panel } from "@/components/ui/panel";

export function NoSources(): ReactNode {
  return (
    <Panel>
      <EmptyState title="Nothing is kept in sync">
        <p>
          Name a GitHub repository, a list’s archive or a git clone once, and Crashdex stays current with it.
          With <code>GITHUB_TOKEN</code> set, this takes LLVM’s issues and history:
        </p>
        <CommandLine command="crashdex source add llvm" />
      </EmptyState>
    </Panel>
  );
}
