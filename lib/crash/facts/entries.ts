import type { DumpEntry } from "../types";

/** From an entry's text to its step, in order. */
const REWRITES: [RegExp, string][] = [
  // Running pass "sroa<modify-cfg>" on function "f": the pass is the step, and the function is the user's.
  [/^((?:Running|Releasing) pass ["'].*?["']) on .*$/s, "$1"],
  // While running pass #7 SILFunctionTransform "Foo" on SILFunction "@f"
  [/^While running pass #\d+ (\w+ "\w+").*$/s, "While running pass $1"],
  // While evaluating request TypeCheckSourceFileRequest(source_file "a.swift")
  [/^(While evaluating request \w+).*$/s, "$1"],
  // While splitting coroutine @f
  [/^(While [a-z ]+) @.*$/s, "$1"],
  // Apple Swift version 5.9 (swiftlang-5.9.0.128.108)      in expression starting at a.jl:1
  [/^(?:Apple )?(Swift version|Compiling with|in expression) .*$/s, "$1"],
  // [typeck] type-checking `f`
  [/^\[(\w+)\].*$/s, "$1"],
  // a.c:3:1 <Spelling=b.h:1:2>: parsing function body 'f'
  [/^.*:\d+:\d+>?: (?=[A-Za-z])|^<(?:invalid|unknown)[\w ]*>: /s, ""],
  [/^((?!R\w+ pass|While running pass)[^'"]*?) (?:for |at |in )?(?:['"]|\('|\(at ).*$/s, "$1"],
];
const LONGEST_ENTRY = 1_000;

export function readEntry(text: string): DumpEntry {
  const start = text.slice(0, LONGEST_ENTRY);
  return { text, step: REWRITES.reduce((step, [pattern, rest]) => step.replace(pattern, rest), start) };
}
