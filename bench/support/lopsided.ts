import { reportLines } from "./made-up-reports";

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

export function numbered(line: (number: number) => string, before = ""): (bytes: number) => string {
  return (bytes) => {
    let text = before;
    for (let number = 0; text.length < bytes; number++) text += line(number);
    return text;
  };
}

const ADDRESS = "0x000055aa00001a2b";
const FRAME = `#1 ${ADDRESS} llvm::Foo::run`;
const COMMAND = "Stack dump:\n0.\tProgram arguments: opt";

/** Inputs that are cheap to write and would be dear to read, were any step worse than linear. */
export const LOPSIDED = {
  "angle brackets": repeated("<"),
  "one frame's template": repeated("<", FRAME),
  "one frame's parameters": repeated("(", FRAME),
  "one frame's words": repeated(" const a", FRAME),
  "one frame, repeated": repeated(`${FRAME}(int) (/bin/opt+0x1a2b)\n`),
  "one recursion": numbered((number) => `#${number} ${ADDRESS} f${number % 3}(int) a.cpp:1:2\n`),
  "distinct frames": numbered((number) => `#${number} ${ADDRESS} f${number}(int) a.cpp:1:2\n`),
  "distinct causes": numbered((number) => `LLVM ERROR: cannot lower the operation numbered ${number}\n`),
  "unfinished assertions": repeated("opt: a.cpp:1: f(): Assertion `"),
  "numbered entries": numbered((number) => `${number % 9999}.\tparsing function body\n`, "Stack dump:\n"),
  "one cause, repeated": repeated("LLVM ERROR: Cannot select: t1\n"),
  "one long message": repeated("t1 = i32 ", "LLVM ERROR: "),
  "one long command": repeated(" -a", COMMAND),
  "a nested pipeline": (bytes: number) => `${repeated("a(", `${COMMAND} -passes=`)(bytes)}\n${FRAME}()`,
  digits: repeated("1"),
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
