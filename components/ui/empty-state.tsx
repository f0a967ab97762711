import type { ReactNode } from "react";

type Props = { title: ReactNode; actions?: ReactNode; children?: ReactNode };

export function EmptyState({ title, actions, children }: Props): ReactNode {
  return (
    <div className="mx-auto max-w-xl px-4 py-10 text-center">
      <p className="text-base font-semibold">{title}</p>
      {children && <div className="mt-1.5 space-y-3 text-muted">{children}</div>}
      {actions && <div className="mt-4 flex flex-wrap justify-center gap-2">{actions}</div>}
    </div>
  );
}
