import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { buttonClass } from "@/components/ui/button";
import { DateText } from "@/components/ui/date-text";
import { ExternalLink } from "@/components/ui/external-link";
import { Link } from "@/components/ui/link";
import { PageHeader } from "@/components/ui/page-header";
import { filterPath } from "@/lib/contract/paths";
import type { ReportView } from "@/lib/queries/get-report";

export function ReportHeader({ report: { key, title, thread } }: { report: ReportView }): ReactNode {
  const author = thread.posts[0]?.author;
  const host = thread.url && URL.canParse(thread.url) && new URL(thread.url).host;
  const eyebrow = (
    <p className="dotted wrap-anywhere">
      <span>{key}</span>
      {thread.state && <span>{thread.state}</span>}
      {author && <span>by {author}</span>}
      {thread.createdAt && <DateText date={thread.createdAt} />}
    </p>
  );
  const original = host && (
    <ExternalLink href={thread.url} className={buttonClass()}>
      {host === "github.com" ? "View on GitHub" : "View the original"}
    </ExternalLink>
  );
  const labels = thread.labels ?? [];
  return (
    <PageHeader eyebrow={eyebrow} title={title} actions={original}>
      {(labels.length > 0 || thread.isExample) && (
        <div className="flex flex-wrap gap-1.5">
          {thread.isExample && <Badge tone="warn">Example</Badge>}
          {labels.map((label) => (
            <Link key={label} href={filterPath("label", label)} className="flex max-w-full">
              <Badge>{label}</Badge>
            </Link>
          ))}
        </div>
      )}
    </PageHeader>
  );
}
