import type { ReactNode } from "react";

type Props = { title: ReactNode; eyebrow?: ReactNode; actions?: ReactNode; children?: ReactNode };

export function PageHeader({ title, eyebrow, actions, children }: Props): ReactNode {
  return (
    <div className="mb-5 flex flex-wrap items-start justify-between gap-x-6 gap-y-3">
      <div className="min-w-0 flex-1 basis-80">
        {eyebrow && <div className="mb-1 text-muted">{eyebrow}</div>}
        <h1 className="text-xl leading-snug font-semibold tracking-tight wrap-anywhere">{title}</h1>
        {children && <div className="mt-1.5 text-muted">{children}</div>}
      </div>
      {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
    </div>
  );
}
