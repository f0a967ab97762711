import { LIMITS } from "@/lib/model/limits";
import type { Pass } from "../types";

const NAME = /[^,(){}<>]*/y;
const CLOSERS: Record<string, string> = { "<": ">", "{": "}" };

export function newPass(name: string, options: string | null = null): Pass {
  return { name, options: options || null, crashed: false, children: [] };
}

/** The index of the bracket that closes the one at `start`, or the end of a text that was cut. */
function findClosing(text: string, start: number, opener: string, closer: string): number {
  let depth = 0;
  let quote = "";
  for (let index = start; index < text.length; index++) {
    const character = text[index];
    if (quote) quote = character === quote ? "" : quote;
    else if (character === '"' || character === "'") quote = character;
    else if (character === opener) depth++;
    else if (character === closer && --depth === 0) return index;
  }
  return text.length;
}

/**
 * Reads opt's `function<eager-inv>(sroa<modify-cfg>,loop(indvars))` and MLIR's
 * `builtin.module(func.func(cse),foo{n=2 xs={a,b}})`, as far as the text goes.
 */
export function parsePipeline(text: string): Pass[] {
  const top: Pass[] = [];
  const levels = [top];
  for (let index = 0; index < text.length; index++) {
    NAME.lastIndex = index;
    const name = NAME.exec(text)?.[0] ?? "";
    const pass = newPass(name.trim());
    index += name.length;
    const opener = text.charAt(index);
    const closer = CLOSERS[opener];
    if (closer) {
      const end = findClosing(text, index, opener, closer);
      pass.options = text.slice(index + 1, end).trim() || null;
      index = end + 1;
    }
    if (pass.name) levels.at(-1)?.push(pass);
    if (text[index] === ")" && levels.length > 1) levels.pop();
    else if (text[index] === "(" && levels.length < LIMITS.pipelineNesting) levels.push(pass.children);
    else if (text[index] === "(") {
      pass.options = `nesting deeper than ${LIMITS.pipelineNesting} levels is not shown`;
      index = findClosing(text, index, "(", ")");
    }
  }
  return top;
}

/** The passes that hold no others, in the order in which they run. */
export function leavesOf(passes: Pass[]): Pass[] {
  return passes.flatMap((pass) => (pass.children.length > 0 ? leavesOf(pass.children) : [pass]));
}
