import type { ReactNode } from "react";
import { TONE_CLASSES, type Tone } from "./tone";

type Props = { tone?: Tone; title?: ReactNode; className?: string; children?: ReactNode };

export function Notice({ tone = "neutral", title, className = "", children }: Props): ReactNode {
  return (
    <div
      role={tone === "bad" ? "alert" : undefined}
      className={`min-w-0 space-y-1 rounded-lg border px-4 py-2.5 ${TONE_CLASSES[tone]} ${className}`}
    >
      {title && <p className={`font-semibold ${tone === "neutral" ? "text-ink" : ""}`}>{title}</p>}
      {children && <div className="text-ink">{children}</div>}
    </div>
  );
}
