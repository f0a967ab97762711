import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import { reportPath } from "@/lib/contract/paths";
import type { ReportRow } from "@/lib/queries/search/report-rows";
import type { Excerpt, Phrase } from "@/lib/search";
import { Marked } from "./marked";

type Props = { report: ReportRow; href?: string; phrases?: Phrase[]; excerpt?: Excerpt };

/** "llvm-project#123", and only the kind of a key that is a message id or a hash. */
const shortKey = (key: string): string => key.replace(/^(mail|local):[^]*|^[\w.-]+\//, "$1");

/** The title, and under it the key and what failed. Its parent must bound its width. */
export function ReportCell({
  report,
  href = reportPath(report.key),
  phrases = [],
  excerpt,
}: Props): ReactNode {
  const cause = (report.message ?? report.topFrame)?.slice(0, 300);
  return (
    <div className="min-w-0">
      <Link href={href} className="link-quiet line-clamp-2 font-medium wrap-anywhere">
        <Marked text={report.title.slice(0, 300) || report.key} phrases={phrases} />
      </Link>
      <div className="flex items-baseline gap-2 text-xs leading-5 text-muted">
        <span title={report.key} className="max-w-3/5 shrink-0 truncate tabular-nums">
          {shortKey(report.key)}
        </span>
        {report.isExample && <Badge>Example</Badge>}
        {cause && (
          <span title={cause} className="truncate font-mono">
            <Marked text={cause} phrases={phrases} />
          </span>
        )}
      </div>
      {excerpt && (
        <p className="line-clamp-2 text-xs leading-5 wrap-anywhere text-muted lg:line-clamp-1 lg:break-all">
          {excerpt.place}:{" "}
          <span className="font-mono">
            <Marked text={excerpt.text} phrases={phrases} />
          </span>
        </p>
      )}
    </div>
  );
}
