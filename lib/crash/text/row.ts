import type { LongLine } from "../formats/format";

/** A line as it was copied, and the kind of long line that it starts, if any. */
export type Row = { text: string; kind: LongLine | undefined };

/** No mail program or terminal is set outside these widths. */
export const NARROWEST = 60;
export const WIDEST = 250;
export const USUAL_WIDTH = 80;
export const TAB_WIDTH = 8;

export function firstWordLength(text: string): number {
  return /\S*/.exec(text.trimStart())?.[0].length ?? 0;
}

/** The length of a line before the tab after its entry number became spaces. */
export function lengthWithTab(text: string): number {
  return text.length - (/^\d{1,4}\. ( {1,7})/.exec(text)?.[1]?.length ?? 0);
}

/** The width at which the rows were broken, if they were. One long word proves nothing: mail leaves it whole. */
export function widthOf(rows: Row[]): number {
  return rows.reduce(
    (most, { text, kind }) =>
      kind && text.length > most && /\S\s+\S/.test(text) ? Math.max(most, lengthWithTab(text)) : most,
    0,
  );
}
