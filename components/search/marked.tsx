import { Fragment, type ReactNode } from "react";
import { findMarks } from "@/lib/search/find-marks";
import type { Phrase } from "@/lib/search/query";

export function Marked({ text, phrases }: { text: string; phrases: Phrase[] }): ReactNode {
  const marks = findMarks(text, phrases);
  return (
    <>
      {marks.map(({ start, end }, index) => (
        <Fragment key={start}>
          {text.slice(marks[index - 1]?.end ?? 0, start)}
          <mark>{text.slice(start, end)}</mark>
        </Fragment>
      ))}
      {text.slice(marks.at(-1)?.end ?? 0)}
    </>
  );
}
