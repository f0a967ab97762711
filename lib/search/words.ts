const NON_ASCII = /[\u0080-\uffff]/;
// "\x1b[1;31m", a zero-width space, the accent of "é" once it is decomposed
// eslint-disable-next-line no-control-regex
const UNSEEN = /\x1b\[[\d;]{0,20}m|\p{Cf}|[\u0300-\u036f]/gu;
const ASCII_WORD = /[a-z\d]+/g;
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}`;
// A run of letters and digits, or one character of a script that does not space its words: "崩", "溃".
const WORD = new RegExp(`[${UNSPACED}]|(?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}]){1,1000}`, "gu");
// "0x000055d1c8a2f3b1" and "0x2f3b1c4", but not the constants "0xc0000005" and "0x7ff8000000000000"
const ADDRESS = /^0x(?:[\da-f]{5,7}|[\da-f]{9,15}|0000[\da-f]{12})$/;
// Before "Global" and "Alias" in "visitGlobalAlias", and before "Pass" in "DSEPass"
const HUMP = /(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/;
const LONGEST_WORD = 80;

/** Without case, accents or terminal colours. Done here, since the database's folding depends on its locale. */
export function fold(text: string): string {
  if (!NON_ASCII.test(text)) return (text.includes("\x1b") ? text.replace(UNSEEN, "") : text).toLowerCase();
  const plain = text.normalize("NFKD").replace(UNSEEN, "").normalize("NFC");
  return plain.toLowerCase().replaceAll("ß", "ss").replaceAll("ς", "σ");
}

export function isAddress(word: string): boolean {
  return word.startsWith("0x") && ADDRESS.test(word);
}

/** The folded words in order. All punctuation separates, so `a.b`, `a::b` and `a_b` are the same two words. */
export function wordsOf(text: string): string[] {
  const folded = fold(text);
  const words = folded.match(NON_ASCII.test(folded) ? WORD : ASCII_WORD) ?? [];
  return words
    .filter((word) => !isAddress(word))
    .map((word) => (word.length > LONGEST_WORD ? word.slice(0, LONGEST_WORD).toWellFormed() : word));
}

/** Each word with where it stands in the text as written. */
export function placedWordsOf(text: string): { word: string; start: number; written: string }[] {
  return Array.from(text.matchAll(WORD), ({ 0: written, index }) => ({
    word: fold(written),
    start: index,
    written,
  })).filter(({ word }) => !isAddress(word));
}

/** The later starts of each mixed-case name: "globalalias" and "alias" for `visitGlobalAlias`. */
export function innerWordsOf(text: string): string[] {
  return (text.match(/[A-Za-z\d]+/g) ?? []).flatMap((name) => {
    const humps = name.slice(0, LONGEST_WORD).split(HUMP);
    return humps.slice(1).map((_, index) => fold(humps.slice(index + 1).join("")));
  });
}
