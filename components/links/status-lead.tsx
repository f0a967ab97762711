import type { ReactNode } from "react";
import type { ReportLinks } from "@/lib/links/report-links";

export function StatusLead({ links }: { links: ReportLinks }): ReactNode {
  return <p>{links.sentence}</p>;
}
