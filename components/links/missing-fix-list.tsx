import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { buttonClass } from "@/components/ui/button";
import { CommandLine } from "@/components/ui/command-line";
import { CopyButton } from "@/components/ui/copy-button";
import { DateText } from "@/components/ui/date-text";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { Panel } from "@/components/ui/panel";
import { commitPath } from "@/lib/contract/paths";
import { listOf } from "@/lib/fixes";
import { count } from "@/lib/model/count";
import type { MissingFix, MissingFixes } from "@/lib/queries/list-missing-fixes";
import { backportsPath } from "./backports-path";
import { RefLink } from "./ref-link";

type Props = MissingFixes & { repo: string; target: string; page: number };

const FIXES_A_PAGE = 100;
const REPORTS_SHOWN = 3;

function Row({ fix }: { fix: MissingFix }): ReactNode {
  const { hash, subject, date, command, reports, seenOn, lacksCause, request, backportedTo } = fix;
  return (
    <li className="grid items-start gap-x-4 gap-y-1.5 px-4 py-2.5 lg:grid-cols-[minmax(0,1fr)_34rem]">
      <div className="min-w-0 space-y-1">
        <Link href={commitPath(hash)} className="link-quiet font-medium wrap-anywhere">
          {subject}
        </Link>
        {reports.slice(0, REPORTS_SHOWN).map(({ key, title }) => (
          <p key={key} className="line-clamp-2 text-xs text-muted wrap-anywhere">
            <RefLink target={key} isImported /> {title}
          </p>
        ))}
        <div className="flex flex-wrap items-center gap-1.5 text-xs text-muted">
          <DateText date={date} />
          {reports.length > REPORTS_SHOWN && <span>· {count(reports.length, "report")}</span>}
          {seenOn.length > 0 && <Badge tone="warn">reported on {listOf(seenOn)}</Badge>}
          {request && <Badge tone={request === "failed" ? "bad" : "accent"}>backport {request}</Badge>}
          {backportedTo.length > 0 && <Badge>backported to {listOf(backportedTo)}</Badge>}
          {lacksCause && (
            <Badge title="The commit that is said to have introduced the crash is not here">
              may not be affected
            </Badge>
          )}
        </div>
      </div>
      <CommandLine command={command} />
    </li>
  );
}

export function MissingFixList({ repo, target, page, fixes, unplaced }: Props): ReactNode {
  const pages = Math.max(1, Math.ceil(fixes.length / FIXES_A_PAGE));
  const current = Math.min(Math.max(1, Math.trunc(page) || 1), pages);
  const shown = fixes.slice((current - 1) * FIXES_A_PAGE, current * FIXES_A_PAGE);
  const seen = fixes.filter(({ seenOn }) => seenOn.length > 0);
  const turn = (to: number, words: string): ReactNode =>
    to >= 1 &&
    to <= pages && (
      <Link href={backportsPath(repo, target, to)} className={buttonClass({ size: "small" })}>
        {words}
      </Link>
    );
  return (
    <Panel
      title={<span className="wrap-anywhere">Missing from {target}</span>}
      note={`${count(fixes.length, "fix", "fixes")}${seen.length > 0 ? `, ${seen.length} reported on this release` : ""}`}
      actions={
        seen.length > 1 && (
          <CopyButton
            text={seen.map(({ command }) => command).join("\n")}
            what="the commands for those reported on this release"
          >
            Copy those {seen.length}
          </CopyButton>
        )
      }
      flush
    >
      {fixes.length === 0 && (
        <EmptyState title="It lacks no known crash fix">
          <p>This counts the confirmed fixes of imported crash reports. Import more reports to check more.</p>
        </EmptyState>
      )}
      <ul className="divide-y">
        {shown.map((fix) => (
          <Row key={fix.hash} fix={fix} />
        ))}
      </ul>
      {(pages > 1 || unplaced > 0) && (
        <div className="flex flex-wrap items-center gap-2 border-t px-4 py-2.5 text-xs text-muted">
          {turn(current - 1, "Previous")}
          {pages > 1 && (
            <span>
              Page {current} of {pages}
            </span>
          )}
          {turn(current + 1, "Next")}
          {unplaced > 0 && (
            <span className="ml-auto">
              Not checked: {count(unplaced, "fix", "fixes")} that the imported history lacks.
            </span>
          )}
        </div>
      )}
    </Panel>
  );
}
