import { firstWordLength, NARROWEST, type Row, TAB_WIDTH, WIDEST } from "./row";

const endsInOneSpace = (text: string): boolean => /\S $/.test(text.slice(-2));

/**
 * The lines as they were before `fold -s` broke them, or null where it did not. It keeps the space that it breaks
 * at, and cuts only a word that fills the line, so every break shows.
 */
export function joinFoldedLines(rows: Row[]): string[] | null {
  const spaced = rows.flatMap(({ text }, index) => (endsInOneSpace(text) ? index : []));
  const width = rows.reduce((most, { text }) => Math.max(most, text.length), 0);
  if (spaced.length === 0 || width < NARROWEST || width > WIDEST) return null;

  const textAt = (index: number): string => rows[index]?.text ?? "";
  const goesOn = (index: number): boolean => {
    const [text, next] = [textAt(index), rows[index + 1]];
    if (!next || (next.kind && !next.kind.isWeak)) return false;
    if (!text.endsWith(" ")) return text.length === width && !text.includes(" ");
    return text.length + (text.includes("\t") ? 2 * TAB_WIDTH : 0) + firstWordLength(next.text) >= width;
  };
  const breaks = spaced.filter(goesOn);
  // A terminal also cuts after a space now and then, but it fills the line when it does.
  const isFolded = breaks.some((index) => textAt(index).length < width - 1 && !textAt(index).includes("\t"));
  // Where whole lines end in a space too, a space says nothing.
  if (!isFolded || breaks.length * 3 < spaced.length * 2) return null;

  const lines: string[] = [];
  rows.forEach(({ text }, index) => lines.push(goesOn(index - 1) ? (lines.pop() ?? "") + text : text));
  return lines;
}
