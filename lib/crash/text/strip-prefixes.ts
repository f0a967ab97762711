import { escapePattern } from "./escape-pattern";

/** What mail programs and build systems put before every line. Several may stand in a row. */
const KNOWN_PREFIXES = [
  // > quoted      >> flagged by a robot
  />+/,
  // 2024-05-01T10:00:00.1234567Z      [2024-05-01 10:00:00]      [10:00:00]
  /\[?(?:\d{4}-\d\d-\d\d[T ])?\d\d:\d\d:\d\d(?:[.,]\d{1,9})?Z?\]?(?= |$)/,
  // Docker: #12 34.56
  /#\d{1,4} \d{1,6}\.\d{1,3}(?= |$)/,
  // lit: # |
  /# \|/,
  // MSBuild: 2>
  /\d{1,3}>/,
  // An editor's build pane: [build]
  /\[(?:build|stderr|stdout)\]/,
  // Docker Compose: builder-1  |
  /[a-z][\w.-]{0,40}[-_]\d{1,3} {1,20}\|(?= |$)/,
  // A linker's output under rustc: = note:
  /= note:/,
];
const KNOWN_PREFIX = new RegExp(
  `^(?: {0,20}(?:${KNOWN_PREFIXES.map(({ source }) => source).join("|")}) ?){1,8}`,
);

// ctest -V: `12: text`. Rust numbers its frames so too, but never two alike.
const TEST_NUMBER = /^ {0,20}\d{1,6}:(?: |$)/;

function stripTestNumbers(lines: string[]): string[] {
  return lines.map((line, index) => {
    const prefix = TEST_NUMBER.exec(line)?.[0];
    if (!prefix) return line;
    const isRepeated = [lines[index - 1], lines[index + 1]].some((other) =>
      other?.startsWith(prefix.trimEnd()),
    );
    return isRepeated ? line.slice(prefix.length) : line;
  });
}

/** Lines that a compiler prints with nothing before them, so whatever stands there is a prefix. */
const ANCHOR =
  /Stack dump:$|PLEASE submit a bug|stack backtrace:$|#\d{1,3} {1,2}0x[\da-f]{8}|(?:\* )?frame #\d{1,3}: 0x|\b\d{1,3} {1,3}[A-Za-z]\S{0,60} {1,40}0x[\da-f]{16}|\b0x[\dA-F]{16}, [A-Z]:/;
const LONGEST_PREFIX = 160;
const MOST_TRIES = 20;

/** A prefix with its numbers left open: `Mar 01 10:00:02 host make[7]: `. */
function generalize(prefix: string): string {
  const pattern = escapePattern(prefix.trim())
    .replaceAll(/\d+/g, "\\d{1,20}")
    .replaceAll(/\s+/g, "\\s{1,20}");
  return `^ {0,20}${pattern}${/\s$/.test(prefix) ? "(?:\\s|$)" : ""}`;
}

/** What stands before an anchor is a prefix if the line next to it starts so too. */
function learnPrefixes(lines: string[]): RegExp | null {
  const tried = new Map<string, boolean>();
  for (let index = 0; index < lines.length && tried.size < MOST_TRIES; index++) {
    const start = lines[index]?.slice(0, LONGEST_PREFIX) ?? "";
    const prefix = start.slice(0, ANCHOR.exec(start)?.index ?? 0);
    if (prefix.trim().length < 2) continue;
    const source = generalize(prefix);
    if (tried.get(source)) continue;
    const pattern = new RegExp(source);
    tried.set(source, pattern.test(lines[index - 1] ?? "") || pattern.test(lines[index + 1] ?? ""));
  }
  const sources = [...tried].filter(([, isPrefix]) => isPrefix).map(([source]) => source);
  return sources.length > 0 ? new RegExp(sources.join("|")) : null;
}

export function stripPrefixes(lines: string[]): string[] {
  const stripped = stripTestNumbers(lines.map((line) => line.replace(KNOWN_PREFIX, "")));
  const learned = learnPrefixes(stripped);
  return learned ? stripped.map((line) => line.replace(learned, "")) : stripped;
}
