import type { ReactNode } from "react";
import { CompareFrames } from "@/components/crash/compare-frames";
import { CrashSummary } from "@/components/crash/crash-summary";
import { ExternalLink } from "@/components/ui/external-link";
import type { ReportSide, Sides } from "@/lib/queries/queue/get-sides";
import type { Suggestion } from "@/lib/triage/suggestion";
import { SideExcerpt, SideHeading } from "./report-side";

function Grounds({ suggestion: { reasons, evidence } }: { suggestion: Suggestion }): ReactNode {
  if (reasons.length + evidence.length === 0) return null;
  return (
    <div className="space-y-2 border-b px-4 py-2.5 wrap-anywhere">
      {evidence.map(({ text, author, url }, index) => (
        <blockquote key={index} className="border-l-2 border-accent pl-3">
          {text}{" "}
          <span className="text-muted">
            — <ExternalLink href={url}>{author ?? "source"}</ExternalLink>
          </span>
        </blockquote>
      ))}
      {reasons.length > 0 && <p className="line-clamp-3 text-xs text-muted">{reasons.join(" · ")}</p>}
    </div>
  );
}

function Side({ name, side }: { name: string; side: ReportSide | null }): ReactNode {
  if (!side) return <p className="text-muted">{name} is not imported, so there is nothing to compare.</p>;
  return (
    <div className="space-y-3">
      <SideHeading side={side} />
      {side.crash ? (
        <CrashSummary crash={side.crash} />
      ) : (
        <p className="text-muted">No crash was read in it.</p>
      )}
    </div>
  );
}

function FixSide({ target, subject }: { target: string; subject: string | null }): ReactNode {
  return (
    <div className="space-y-1">
      <p className={subject ? "font-medium" : "text-muted"}>
        {subject ?? "This change is not in the imported history."}
      </p>
      <code>{target}</code>
    </div>
  );
}

export function SuggestionView({ suggestion, sides }: { suggestion: Suggestion; sides: Sides }): ReactNode {
  const { report, original, fixSubject } = sides;
  return (
    <>
      <Grounds suggestion={suggestion} />
      {report?.crash && original?.crash ? (
        <CompareFrames
          left={{ label: <SideHeading side={report} />, crash: report.crash }}
          right={{ label: <SideHeading side={original} />, crash: original.crash }}
        />
      ) : (
        <div className="grid gap-x-8 gap-y-4 p-4 wrap-anywhere *:min-w-0 md:grid-cols-2">
          <Side name={suggestion.report} side={report} />
          {suggestion.link === "fixed-by" ? (
            <FixSide target={suggestion.target} subject={fixSubject} />
          ) : (
            <Side name={suggestion.target} side={original} />
          )}
        </div>
      )}
      <div className="grid gap-x-8 gap-y-4 border-t p-4 md:grid-cols-2">
        {report && <SideExcerpt side={report} />}
        {original && <SideExcerpt side={original} />}
      </div>
    </>
  );
}
