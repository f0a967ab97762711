import type { ReactNode } from "react";
import { CrashSummary } from "@/components/crash/crash-summary";
import { buttonClass } from "@/components/ui/button";
import { CommandLine } from "@/components/ui/command-line";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { Panel } from "@/components/ui/panel";
import { reportPath } from "@/lib/contract/paths";
import type { SignedCrash } from "@/lib/ingest/analyze-thread";

type Props = { reportKey: string; crashes: SignedCrash[]; crash: SignedCrash | undefined };

export function CrashPanel({ reportKey, crashes, crash }: Props): ReactNode {
  if (!crash) {
    return (
      <Notice title="No crash was found in this thread">
        It is kept so that it can be searched, and other reports can link to it.
      </Notice>
    );
  }
  const isSeveral = crashes.length > 1;
  const hasFirstSignature = crash.signature.hash === crashes[0]?.signature.hash;
  const switcher = (
    <nav aria-label="Crashes in this report" className="flex flex-wrap gap-1">
      {crashes.map((other, index) => (
        <Link
          key={index}
          href={`${reportPath(reportKey)}?crash=${index + 1}`}
          scroll={false}
          aria-label={`Crash ${index + 1}`}
          aria-current={other === crash ? "true" : undefined}
          title={other.signature.text}
          className={buttonClass({ size: "small", variant: other === crash ? "primary" : "secondary" })}
        >
          {index + 1}
        </Link>
      ))}
    </nav>
  );
  const note = (
    <span className="dotted">
      {crash.post > 0 && (
        <span>
          <a href={`#post-${crash.post}`} className="link">
            from a comment
          </a>
        </span>
      )}
      {crash !== crashes[0] && (
        <span>{hasFirstSignature ? "same signature as" : "another signature than"} the first</span>
      )}
    </span>
  );
  return (
    <Panel
      title={isSeveral ? `Crash ${crashes.indexOf(crash) + 1} of ${crashes.length}` : "Crash"}
      note={note}
      actions={isSeveral && switcher}
    >
      <CrashSummary crash={crash} />
      {crash.command && (
        <details className="mt-3">
          <summary className="disclosure text-xs text-muted">Command that crashed</summary>
          <CommandLine command={crash.command} className="mt-2" />
        </details>
      )}
    </Panel>
  );
}
