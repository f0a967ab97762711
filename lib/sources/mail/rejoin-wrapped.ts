const COLUMNS = 80;

// #3 0x…, 12  clang  0x…, 1.<tab>Running pass
const NUMBERED = String.raw`\s{0,4}(?:#\d+\s|\d+\s+\S+\s+0x[\da-f]|\d+\.\s)`;
// Those, and "clang: …", "Stack dump:", "LLVM ERROR: …", "PLEASE submit"
const STARTS_A_LINE = new RegExp(
  String.raw`^(?:${NUMBERED}|\s|>|[\w./+-]+:(?: |$)|Stack dump|LLVM ERROR|PLEASE |UNREACHABLE|Assertion failed|$)`,
);
// "… failed.", "… Foo.cpp:12:3", "… (/bin/opt+0x1b00)", "… + 61"
const ENDS_A_LINE = /(?:' failed\.|line \d+\.|\.\w+:\d+(?::\d+)?!?|\+0x[\da-f]+\)| \+ \d+)$/;
const CRASH_LINE = new RegExp(
  String.raw`^(?:\s{0,4}#\d+\s|\d+\s+\S+\s+0x[\da-f]|\d+\.(?:\t|\s{2})|\d+\. (?:Program arguments|Running pass))|Assertion (?:\x60|failed)|LLVM ERROR|error in backend|UNREACHABLE|internal compiler error`,
);

/** Undoes Bugzilla's wrapping, which leaves no mark, on the lines of a crash. Prose and code stay as they are. */
export function rejoinWrapped(text: string): string {
  const runs: string[][] = [];
  for (const line of text.split("\n")) {
    const run = runs.at(-1);
    if (run && continues(run.at(-1) ?? "", line)) run.push(line);
    else runs.push([line]);
  }
  return runs.map((run) => run.join(CRASH_LINE.test(run.join(" ")) ? " " : "\n")).join("\n");
}

function continues(previous: string, line: string): boolean {
  if (!previous || previous.startsWith(">") || STARTS_A_LINE.test(line)) return false;
  const [firstWord = ""] = line.split(" ", 1);
  const width = previous.replace("\t", " ".repeat(8)).length;
  return width + 1 + firstWord.length >= COLUMNS && !ENDS_A_LINE.test(previous.slice(-COLUMNS));
}
