import { lengthWithTab, NARROWEST, type Row, TAB_WIDTH, USUAL_WIDTH, WIDEST } from "./row";

/** Some programs count a tab as one column, and a terminal as up to eight. */
function fills(text: string, width: number): boolean {
  const tab = text.indexOf("\t");
  return (
    text.length === width ||
    lengthWithTab(text) === width ||
    (tab >= 0 && text.length + TAB_WIDTH - 1 - (tab % TAB_WIDTH) === width)
  );
}

/** A terminal cuts at one column, in mid-word, so most long lines that go on have exactly that length. */
function isCutAt(rows: Row[], width: number): boolean {
  const continued = rows.filter(
    ({ text }, index) => text.length > width * 0.8 && rows[index + 1] && !rows[index + 1]?.kind,
  );
  const full = continued.filter(({ text }) => fills(text, width)).length;
  return full >= (width === USUAL_WIDTH ? 1 : 3) && full * 3 >= continued.length * 2;
}

/** The lines as they were before a terminal cut them, or null where none did. */
export function joinCutLines(rows: Row[], width: number): string[] | null {
  if (width < NARROWEST || width > WIDEST || !isCutAt(rows, width)) return null;
  const lines: string[] = [];
  rows.forEach(({ text, kind }, index) => {
    const goesOn = fills(rows[index - 1]?.text ?? "", width) && (!kind || kind.isWeak);
    lines.push(goesOn ? (lines.pop() ?? "") + text : text);
  });
  return lines;
}
