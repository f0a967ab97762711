import type { ReactNode } from "react";
import type { Completion } from "@/lib/search";

type Props = {
  id: string;
  completions: Completion[];
  active: number;
  onPick: (completion: Completion) => void;
};

export function CompletionList({ id, completions, active, onPick }: Props): ReactNode {
  return (
    <ul
      id={id}
      role="listbox"
      aria-label="Completions"
      hidden={completions.length === 0}
      // Keeps the focus in the box.
      onMouseDown={(event) => event.preventDefault()}
      className="absolute inset-x-0 top-full z-20 mt-1 rounded-lg border bg-surface p-1 shadow-lg"
    >
      {completions.map((completion, index) => (
        <li
          key={completion.text}
          id={`${id}-${index}`}
          role="option"
          aria-selected={index === active}
          onClick={() => onPick(completion)}
          className="flex cursor-pointer items-baseline gap-3 rounded px-2 py-0.5 leading-5 hover:bg-sunken aria-selected:bg-accent-soft"
        >
          <span className="max-w-full min-w-24 shrink-0 truncate font-mono text-code">
            {completion.label}
          </span>
          {completion.hint && <span className="truncate text-xs text-muted">{completion.hint}</span>}
        </li>
      ))}
    </ul>
  );
}
