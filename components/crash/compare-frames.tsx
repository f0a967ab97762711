import type { ReactNode } from "react";
import type { Frame } from "@/lib/crash";
import type { AlignedRow } from "@/lib/match";
import { alignFrames } from "@/lib/match/browser";
import { baseName } from "@/lib/model/base-name";
import { count } from "@/lib/model/count";
import type { Signed } from "@/lib/signature";
import { FunctionName } from "./function-name";
import { buildLabel, kindLabel } from "./names";

export type Side = { label: ReactNode; crash: Signed };

const SHOWN_ROWS = 16;

const FACTS: Record<string, (crash: Signed) => string | null | undefined> = {
  Cause: ({ kind, message, signal }) => message ?? signal ?? kindLabel(kind),
  File: ({ location }) => location?.file && baseName(location.file),
  Pass: ({ pass }) => pass,
  Step: ({ pass, entries }) => (pass ? null : entries.at(-1)?.step),
  Tool: ({ tool }) => tool,
  Version: ({ build }) => buildLabel(build),
  Target: ({ target, architecture }) => architecture ?? target,
};

function meaningfulFrames({ frames, signature }: Signed): Frame[] {
  return frames
    .map((frame, index) => ({ ...frame, number: frame.number ?? index }))
    .filter((_, index) => signature.frames[index]?.role !== "noise");
}

function Row({ differs, left, right }: { differs: boolean; left: ReactNode; right: ReactNode }): ReactNode {
  return (
    <div className="compared" data-differs={differs || undefined}>
      <div>{left}</div>
      <span role={differs ? "img" : undefined} aria-label={differs ? "differs from" : undefined}>
        {differs && "≠"}
      </span>
      <div>{right}</div>
    </div>
  );
}

function frameCell(frame: Frame | undefined): ReactNode {
  return (
    frame?.function && (
      <>
        <small>#{frame.number}</small>
        <FunctionName name={frame.function} />
      </>
    )
  );
}

function factCell(name: string, value: string | null | undefined): ReactNode {
  return (
    <>
      <small>{name}</small>
      {value ? (
        <span className="line-clamp-6">{value}</span>
      ) : (
        <i className="font-sans text-muted">not stated</i>
      )}
    </>
  );
}

/** Two crashes side by side. Noise is left out, and rows that differ are marked. */
export function CompareFrames({ left, right }: { left: Side; right: Side }): ReactNode {
  const [ours, theirs] = [meaningfulFrames(left.crash), meaningfulFrames(right.crash)];
  const rows = alignFrames(ours, theirs);
  const shared = rows.filter(({ same }) => same).length;
  const frameRow = (row: AlignedRow): ReactNode => (
    <Row
      key={`${row.left}:${row.right}`}
      differs={!row.same}
      left={frameCell(ours[row.left ?? -1])}
      right={frameCell(theirs[row.right ?? -1])}
    />
  );

  return (
    <div className="min-w-0 pb-1.5">
      <div className="mb-1.5 grid grid-cols-2 gap-x-3 border-b font-medium *:min-w-0 *:px-2 *:py-2 *:wrap-anywhere sm:*:px-4">
        <div>{left.label}</div>
        <div>{right.label}</div>
      </div>
      {Object.entries(FACTS).map(([name, read]) => {
        const [a, b] = [read(left.crash), read(right.crash)];
        if (!a && !b) return null;
        return (
          <Row
            key={name}
            differs={Boolean(a && b && a !== b)}
            left={factCell(name, a)}
            right={factCell(name, b)}
          />
        );
      })}
      <p className="my-1.5 border-y bg-sunken px-2 py-1 text-xs text-muted sm:px-4">
        {ours.length > 0 && theirs.length > 0
          ? `${count(shared, "frame")} in common, of ${ours.length} and ${theirs.length}. Noise frames are left out.`
          : "The frames cannot be compared: a side names none of the compiler’s own functions."}
      </p>
      {rows.slice(0, SHOWN_ROWS).map(frameRow)}
      {rows.length > SHOWN_ROWS && (
        <details>
          <summary className="disclosure px-2 py-1 text-xs text-accent sm:px-4">
            {count(rows.length - SHOWN_ROWS, "more row")}
          </summary>
          {rows.slice(SHOWN_ROWS).map(frameRow)}
        </details>
      )}
    </div>
  );
}
