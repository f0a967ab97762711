import type { ReactNode } from "react";

type Props = { label: string; className?: string; children: ReactNode };

export function Table({ label, className = "", children }: Props): ReactNode {
  return (
    <table aria-label={label} className={`data-table ${className}`}>
      {children}
    </table>
  );
}
