import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { TONE_CLASSES, type Tone } from "@/components/ui/tone";
import type { Counterpart, ReportLinks, ReportStatus } from "@/lib/fixes";
import { LinkedSentence } from "./linked-sentence";
import { RefLink } from "./ref-link";

const TONES: Partial<Record<ReportStatus, Tone>> = {
  fixed: "good",
  reverted: "warn",
  "still-crashes": "warn",
};

function Counterparts({ label, reports }: { label: string; reports: Counterpart[] }): ReactNode {
  return reports.map(({ key, title, sentence }) => (
    <p key={key} className="text-ink wrap-anywhere">
      <span className="font-medium">{label}: </span>
      <RefLink target={key} isImported={sentence !== null} />
      {title && <span className="text-muted"> ({title})</span>}. {sentence ?? "It is not imported."}
    </p>
  ));
}

export function StatusBanner({ links }: { links: ReportLinks }): ReactNode {
  const { status, seenAgain, workaround, upstream, downstream } = links;
  const tone = seenAgain ? "warn" : (TONES[status] ?? "neutral");
  return (
    <section
      aria-label="Status"
      className={`min-w-0 space-y-1.5 rounded-lg border px-4 py-2.5 ${TONE_CLASSES[tone]}`}
    >
      <p className={`text-base font-semibold wrap-anywhere ${tone === "neutral" ? "text-ink" : ""}`}>
        <LinkedSentence links={links} />
      </p>
      {seenAgain && (
        <p className="text-ink">
          <Badge tone="warn">Seen again</Badge> The build in this report already had that fix, so the fix is
          incomplete or this is another bug.
        </p>
      )}
      {workaround && (
        <p className="whitespace-pre-wrap text-ink wrap-anywhere">
          <span className="font-medium">Workaround: </span>
          {workaround}
        </p>
      )}
      <Counterparts label="Upstream" reports={upstream} />
      <Counterparts label="Downstream" reports={downstream} />
    </section>
  );
}
