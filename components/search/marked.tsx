import { Fragment, type ReactNode } from "react";
import type { Phrase } from "@/lib/search";
import { findHits } from "@/lib/search/browser";

export function Marked({ text, phrases }: { text: string; phrases: Phrase[] }): ReactNode {
  const hits = findHits(text, phrases);
  return (
    <>
      {hits.map(({ start, end }, index) => (
        <Fragment key={start}>
          {text.slice(hits[index - 1]?.end ?? 0, start)}
          <mark>{text.slice(start, end)}</mark>
        </Fragment>
      ))}
      {text.slice(hits.at(-1)?.end ?? 0)}
    </>
  );
}
