import type { ReactNode } from "react";

type Props = {
  title?: ReactNode;
  /** A few muted words beside the title, such as a count. */
  note?: ReactNode;
  actions?: ReactNode;
  /** No padding: for tables, lists and code that reach the edges. */
  flush?: boolean;
  id?: string;
  className?: string;
  children: ReactNode;
};

export function Panel({
  title,
  note,
  actions,
  flush = false,
  id,
  className = "",
  children,
}: Props): ReactNode {
  return (
    <section id={id} className={`min-w-0 rounded-lg border bg-surface ${className}`}>
      {title && (
        <div className="flex min-h-10 flex-wrap items-center gap-x-2.5 gap-y-1 border-b px-4 py-1.5">
          <h2 className="min-w-0 font-semibold">{title}</h2>
          {(note || note === 0) && <div className="min-w-0 flex-1 basis-24 text-xs text-muted">{note}</div>}
          {actions && <div className="ml-auto flex flex-wrap items-center gap-2 text-xs">{actions}</div>}
        </div>
      )}
      <div className={flush ? "overflow-clip rounded-b-[7px]" : "p-4"}>{children}</div>
    </section>
  );
}
