import type { ReactNode } from "react";
import { TONE_CLASSES, type Tone } from "./tone";

type Props = { tone?: Tone; title?: string; children: ReactNode };

export function Badge({ tone = "neutral", title, children }: Props): ReactNode {
  return (
    <span
      title={title}
      className={`inline-block max-w-full shrink-0 truncate rounded border px-1.5 align-middle font-sans text-xs leading-[1.125rem] font-medium ${TONE_CLASSES[tone]}`}
    >
      {children}
    </span>
  );
}
