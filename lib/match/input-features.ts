import type { DumpEntry } from "@/lib/crash";

const MOST_ENTRIES = 10;
const MOST_MARKS = 30;
const LONGEST_ENTRY = 400;

const MARKS = [
  // a.c:3:1: parsing function body 'f'
  /:(\d+:\d+): /,
  // current parser token ';'
  /(token '.{1,40}'|<eof>|annotation token)/,
];

// instantiating class definition 'ns::S<int>', Running pass "sroa" on function "f"
const NAMED = /(?:token|body|declaration|definition|namespace|function|class) ['"](.*)/;

/**
 * Where in the user's input the compiler was: positions, the token and names. They differ between two inputs
 * that hit one bug, and agree when people build the same package or run the same reproducer.
 */
export function inputFeatures(entries: DumpEntry[]): string[] {
  const marks = entries.slice(0, MOST_ENTRIES).flatMap((entry) => {
    const text = entry.text.slice(0, LONGEST_ENTRY);
    const names = NAMED.exec(text)?.[1]?.match(/[A-Za-z_]\w*/g) ?? [];
    return [...MARKS.flatMap((mark) => mark.exec(text)?.[1] ?? []), ...names];
  });
  return [...new Set(marks)].slice(0, MOST_MARKS);
}

/** Every reduced input begins alike, as with the `f` of `void f()` at 1:6. */
const OPENING_POSITION = /^[12]:\d$/;

/** Whether a mark is unlikely to be shared by chance: a position, or a name too long to be `main`, `test` or a reducer's. */
export function isTellingMark(mark: string): boolean {
  return /^(?:\d+:\d+|\w{8,})$/.test(mark) && !OPENING_POSITION.test(mark);
}
