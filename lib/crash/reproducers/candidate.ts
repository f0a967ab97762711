import type { Reproducer } from "../types";

/** How sure it is that this is an input that shows the bug. */
export type Completeness =
  /** A whole file in the opening post, or one that a comment offers as a reproducer. */
  | "offered"
  /** A whole file that a comment shows for some reason. */
  | "shown"
  /** A few lines that do not compile on their own. */
  | "fragment";

export type Candidate = Reproducer & { completeness: Completeness };

// "Reduced:", "a smaller test case", "after creduce", but not "not reduced" or "trying to reduce"
const REDUCED =
  /\b(?:(?:c-?|llvm-)?reduc(?:ed|tion|es (?:further|down|to))|(?:managed|able) to (?:reduce|minimi[sz]e)|(?:boil|narrow|cut|trimm?)(?:ed)? (?:it|this) down|minimi[sz]ed|minified|minimal|simplified|simpler|smaller|shorter|c-?reduce|cvise|llvm-reduce|bugpoint)\b/i;
const NOT_REDUCED =
  /\b(?:not|n't|un|unable to|without|before|non)[ -]?(?:\w+ ){0,3}(?:reduc|minimi[sz]|minimal)|\b(?:original|full|unreduced)\b[^.\n]{0,30}$|\b(?:please|could you|can you) (?:\w+ ){0,2}(?:provide|reduce|attach|post|share|try)/i;

export function saysReduced(words: string): boolean {
  return REDUCED.test(words) && !NOT_REDUCED.test(words);
}
