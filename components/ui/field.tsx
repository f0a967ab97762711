import type { ComponentProps, ReactNode } from "react";

const CONTROL =
  "min-w-0 max-w-full rounded-md border border-line-strong bg-surface px-2.5 text-ink placeholder:text-muted focus-visible:border-accent focus-visible:outline-1 focus-visible:outline-offset-0 disabled:opacity-60";

type FieldProps = { label: ReactNode; hint?: ReactNode; className?: string; children: ReactNode };

/** Labels the one control inside it, and stretches it to its own width. */
export function Field({ label, hint, className = "", children }: FieldProps): ReactNode {
  return (
    <div className={`min-w-0 ${className}`}>
      <label className="flex flex-col gap-1">
        <span className="font-medium">{label}</span>
        {children}
      </label>
      {hint && <p className="mt-1 text-xs text-muted">{hint}</p>}
    </div>
  );
}

export function Input({ className = "", ...props }: ComponentProps<"input">): ReactNode {
  return <input className={`h-8 ${CONTROL} ${className}`} {...props} />;
}

export function Select({ className = "", ...props }: ComponentProps<"select">): ReactNode {
  return <select className={`h-8 ${CONTROL} ${className}`} {...props} />;
}

export function Textarea({ className = "", ...props }: ComponentProps<"textarea">): ReactNode {
  return <textarea className={`py-2 ${CONTROL} ${className}`} {...props} />;
}
