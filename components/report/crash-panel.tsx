import type { ReactNode } from "react";
import { CrashSummary } from "@/components/crash/crash-summary";
import { buttonClass } from "@/components/ui/button";
import { CommandLine } from "@/components/ui/command-line";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { Panel } from "@/components/ui/panel";
import { postHref, reportPath } from "@/lib/contract/paths";
import type { SignedCrash } from "@/lib/signature";

/** A build's log may hold thousands. The buttons are for those around the present one. */
const MOST_BUTTONS = 20;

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
  const position = crashes.indexOf(crash);
  const first = Math.max(0, Math.min(position - MOST_BUTTONS / 2, crashes.length - MOST_BUTTONS));
  const nearby = crashes
    .slice(first, first + MOST_BUTTONS)
    .map((other, index) => ({ other, number: first + index + 1 }));
  const switcher = (
    <nav aria-label="Crashes in this report" className="flex flex-wrap gap-1">
      {nearby.map(({ other, number }) => (
        <Link
          key={number}
          href={`${reportPath(reportKey)}?crash=${number}`}
          scroll={false}
          aria-label={`Crash ${number}`}
          aria-current={other === crash ? "true" : undefined}
          title={other.signature.text}
          className={buttonClass({ size: "small", variant: other === crash ? "primary" : "secondary" })}
        >
          {number}
        </Link>
      ))}
    </nav>
  );
  const note = (
    <span className="dotted">
      {crash.post > 0 && (
        <span>
          <Link href={postHref(crash.post).replace("?", `?crash=${position + 1}&`)} className="link">
            from a comment
          </Link>
        </span>
      )}
      {crash !== crashes[0] && (
        <span>{hasFirstSignature ? "same signature as" : "another signature than"} the first</span>
      )}
    </span>
  );
  return (
    <Panel
      title={isSeveral ? `Crash ${position + 1} of ${crashes.length}` : "Crash"}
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
