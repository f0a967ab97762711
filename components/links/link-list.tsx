import type { ReactNode } from "react";
import type { LinkJson } from "@/lib/contract/links";
import type { ReportLinks } from "@/lib/links/report-links";

type Props = { links: ReportLinks; renderActions?(link: LinkJson): ReactNode };

export function LinkList({ links, renderActions }: Props): ReactNode {
  return (
    <ul>
      {links.links.map((link) => (
        <li key={link.kind + link.target}>
          {link.kind} {link.target} {renderActions?.(link)}
        </li>
      ))}
    </ul>
  );
}
