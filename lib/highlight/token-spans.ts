/** One letter for each kind of token. `app/globals.css` colours the class `t-LETTER`. */
export const MARKS = {
  plain: "p",
  comment: "c",
  keyword: "k",
  type: "t",
  function: "f",
  variable: "v",
  string: "s",
  number: "n",
  added: "a",
  removed: "r",
} as const;

export type Token = { text: string; mark: string };

// "k6p1t4": six characters of keyword, one plain, four of a type
const RUN = /([a-z])(\d+)/g;

/** A fraction of the size of the tokens themselves, which matters to the cache and to the page. */
export function encodeSpans(tokens: Token[]): string {
  const runs: { mark: string; length: number }[] = [];
  for (const { text, mark } of tokens) {
    const last = runs.at(-1);
    if (last && (last.mark === mark || text.trim() === "")) last.length += text.length;
    else runs.push({ mark, length: text.length });
  }
  return runs.map(({ mark, length }) => `${mark}${length}`).join("");
}

/** Text past the last mark is plain, so the tokens always add up to the whole text. */
export function decodeSpans(text: string, spans: string): Token[] {
  const tokens: Token[] = [];
  let offset = 0;
  for (const [, mark = MARKS.plain, length] of spans.matchAll(RUN)) {
    if (offset >= text.length) break;
    tokens.push({ text: text.slice(offset, offset + Number(length)), mark });
    offset += Number(length);
  }
  if (offset < text.length) tokens.push({ text: text.slice(offset), mark: MARKS.plain });
  return tokens;
}
