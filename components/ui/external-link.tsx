import type { ReactNode } from "react";

type Props = {
  href: string | null | undefined;
  className?: string;
  title?: string;
  isNewTab?: boolean;
  children: ReactNode;
};

/** Addresses come from strangers, so anything but a web address is shown as text. */
export function ExternalLink({ href, className = "link", title, isNewTab, children }: Props): ReactNode {
  if (!href || !/^https?:\/\//i.test(href)) return <span title={title}>{children}</span>;
  return (
    <a
      href={href}
      target={isNewTab ? "_blank" : undefined}
      rel="nofollow noreferrer"
      className={className}
      title={title}
    >
      {children}
    </a>
  );
}
