import type { ReactNode } from "react";
import type { ReportLinks } from "@/lib/links/report-links";

export function Timeline({ links }: { links: ReportLinks }): ReactNode {
  return (
    <ol>
      {links.timeline.map((item, index) => (
        <li key={index}>{item.text}</li>
      ))}
    </ol>
  );
}
