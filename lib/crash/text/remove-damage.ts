// Colours and cursor movements, also where the escape character was lost or printed: ^[[1m
// eslint-disable-next-line no-control-regex
const TERMINAL_ESCAPE = /(?:\x1b|\^\[|␛|\uFFFD)\[[\d;?]{0,20}[A-Za-z]|\x1b\(B|\[(?:0|1|0;1;3\d|[01];3\d)m/g;
// Bugzilla's migration and llvmbot break up `#1` and `@name`, so that GitHub links nothing.
const INVISIBLE = /[\u200B-\u200D\u2060\uFEFF]|&#8203;|<!-- -->/g;
const ODD_SPACE = /[\u00A0\u2002-\u200A\u202F]/g;
// One pass in place of four, for the many texts that are clean.
const MAY_BE_DAMAGED = /[^\t\n -~]|\^\[|\[[01](?:m|;)|&#8203;|<!-- -->/;

/** Undoes what copying does to any text, code included, and leaves its lines in place. */
export function removeDamage(text: string): string {
  if (!MAY_BE_DAMAGED.test(text)) return text;
  return text
    .replaceAll(/\r{1,2}\n?/g, "\n")
    .replaceAll(TERMINAL_ESCAPE, "")
    .replaceAll(INVISIBLE, "")
    .replaceAll(ODD_SPACE, " ");
}
