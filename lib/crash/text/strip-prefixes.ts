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
const ANCHOR = /Stack dump:$|PLEASE submit a bug|stack backtrace:$| ?#\d{1,3} {1,2}0x[\da-f]{8}/;
const LONGEST_PREFIX = 160;
const MOST_PREFIXES = 8;

function learnPrefixes(lines: string[]): RegExp | null {
  const counts = new Map<string, number>();
  for (const line of lines) {
    const prefix = line.slice(0, ANCHOR.exec(line.slice(0, LONGEST_PREFIX))?.index ?? 0).trim();
    if (!prefix || /^(?:\* )?frame$/.test(prefix)) continue;
    const pattern = prefix
      .replaceAll(/[\\^$.*+?()[\]{}|]/g, "\\$&")
      .replaceAll(/\d+/g, "\\d{1,20}")
      .replaceAll(/\s+/g, "\\s{1,20}");
    counts.set(pattern, (counts.get(pattern) ?? 0) + 1);
  }
  const repeated = [...counts].filter(([, count]) => count > 1).map(([pattern]) => pattern);
  return repeated.length > 0
    ? new RegExp(`^ {0,20}(?:${repeated.slice(0, MOST_PREFIXES).join("|")}) ?`)
    : null;
}

export function stripPrefixes(lines: string[]): string[] {
  const stripped = stripTestNumbers(lines.map((line) => line.replace(KNOWN_PREFIX, "")));
  const learned = learnPrefixes(stripped);
  return learned ? stripped.map((line) => line.replace(learned, "")) : stripped;
}
