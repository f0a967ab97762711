import type { ReactNode } from "react";

type Props = { href: string | null | undefined; className?: string; title?: string; children: ReactNode };

/** Addresses come from strangers, so anything but a web address is shown as text. */
export function ExternalLink({ href, className = "link", title, children }: Props): ReactNode {
  if (!href || !/^https?:\/\//i.test(href)) return <span title={title}>{children}</span>;
  return (
    <a href={href} rel="nofollow noreferrer" className={className} title={title}>
      {children}
    </a>
  );
}
