import { reportLines } from "../support/made-up-reports";

/** Prose, code and backtraces, as in a very long thread. */
export function ordinaryText(bytes: number): string {
  let text = "";
  for (const line of reportLines({ seed: 1, from: 1, to: Infinity })) {
    text += `${(JSON.parse(line) as { body: string }).body}\n\n`;
    if (text.length >= bytes) break;
  }
  return text.slice(0, bytes);
}

function repeated(unit: string, before = ""): (bytes: number) => string {
  return (bytes) => before + unit.repeat(Math.floor((bytes - before.length) / unit.length));
}

const FRAME = "#1 0x000055aa00001a2b llvm::Foo::run";

/** Inputs that are cheap to write and would be dear to read, were any step worse than linear. */
export const LOPSIDED = {
  "angle brackets": repeated("<"),
  "one frame's template": repeated("<", FRAME),
  "one frame, repeated": repeated(`${FRAME}(int) (/bin/opt+0x1a2b)\n`),
  "one cause, repeated": repeated("LLVM ERROR: Cannot select: t1\n"),
  "one long message": repeated("t1 = i32 ", "LLVM ERROR: "),
  "one long command": repeated(" -a", "Stack dump:\n0.\tProgram arguments: opt"),
  "one word": repeated("a"),
  spaces: repeated(" ", "x"),
  "empty lines": repeated("\n", "x"),
  "quote marks": repeated("> "),
  fences: repeated("```\n"),
  "Markdown brackets": repeated("[*"),
  references: repeated("fixed by #1 "),
  "HTML comments": repeated("<!--"),
  links: repeated("https://godbolt.org/z/a "),
};
