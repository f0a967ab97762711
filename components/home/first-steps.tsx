import type { ReactNode } from "react";
import { CommandLine } from "@/components/ui/command-line";
import { Link } from "@/components/ui/link";
import { Panel } from "@/components/ui/panel";

const STEPS = [
  {
    title: "Look around",
    text: "Loads a few example reports, with duplicates, fixes and backports. They are marked, and can be removed.",
    command: "npx crashdex demo",
  },
  {
    title: "Import your reports",
    text: "Takes GitHub issues as JSON, mail archives and saved pages, from a file, a folder or a URL.",
    command: "npx crashdex import issues.json",
  },
  {
    title: "Track LLVM",
    text: "Keeps its issues and git history in sync. It needs a token in GITHUB_TOKEN.",
    command: "npx crashdex source add llvm",
  },
];

export function FirstSteps({ isMaintainer }: { isMaintainer: boolean }): ReactNode {
  const browserImport = (
    <Link href="/import" className="link">
      Import in the browser
    </Link>
  );
  return (
    <Panel
      title="No reports yet"
      note="Run one of these on the machine that serves Crashdex, then reload."
      actions={isMaintainer && browserImport}
    >
      <div className="grid grid-cols-1 gap-6 lg:grid-cols-3">
        {STEPS.map(({ title, text, command }) => (
          <div key={title} className="flex flex-col gap-1">
            <h3 className="font-medium">{title}</h3>
            <p className="mb-1 flex-1 text-muted">{text}</p>
            <CommandLine command={command} />
          </div>
        ))}
      </div>
    </Panel>
  );
}
