import type { ReactNode } from "react";
import { MatchRow } from "@/components/crash/match-row";
import { buttonClass } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import { Panel } from "@/components/ui/panel";
import type { MatchJson } from "@/lib/contract/match";
import { comparePath } from "@/lib/contract/paths";

/** The strongest reason comes first, and what speaks against the match last. */
function briefly(reasons: string[]): string[] {
  return reasons.filter((_, index) => index === 0 || index === reasons.length - 1);
}

type Props = { reportKey: string; matches: MatchJson[]; renderActions: (match: MatchJson) => ReactNode };

export function SimilarPanel({ reportKey, matches, renderActions }: Props): ReactNode {
  const actions = (match: MatchJson): ReactNode => (
    <>
      {match.crash !== null && (
        <Link
          href={`${comparePath(reportKey, match.report)}&rightCrash=${match.crash + 1}`}
          className={buttonClass({ size: "small" })}
        >
          Compare
        </Link>
      )}
      {renderActions(match)}
    </>
  );
  return (
    <Panel title="Similar reports" note="outside this group" flush>
      {matches.length === 0 && (
        <p className="px-4 py-3 text-muted">
          No other report shares this crash’s rarer frames or its message. The frames in the backtrace lead to
          wider searches.
        </p>
      )}
      <ol className="divide-y">
        {matches.map((match) => (
          <li key={match.report}>
            <MatchRow match={{ ...match, reasons: briefly(match.reasons) }} actions={actions(match)} />
          </li>
        ))}
      </ol>
    </Panel>
  );
}
