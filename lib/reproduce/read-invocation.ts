import { join } from "shlex";
import { findCommands, splitCommand } from "@/lib/crash";
import { baseName } from "@/lib/model/base-name";

/** One run of a compiler. `program` has no folder, and `tool` no version or target either. */
export type Invocation = { program: string; tool: string; args: string[] };

// |   &&   ;   >out.txt   2>&1   # a remark   prints:
const OPERATOR = /^(?:\|\|?|&&?|;|[\d&]?>.*|#.*|[a-z]+:)$/s;
const PROGRAM_NAME = /^\w[\w.+-]*$/;
/** These hand the next word to another tool, and go when it does. */
const FORWARDER = /^-(?:Xclang|mllvm)$/;
// What a test's RUN line calls the compiler.
const LIT_NAMES = new Map([
  ["%clang_cc1", ["clang", "-cc1"]],
  ["%clangxx", ["clang++"]],
  ["%clang", ["clang"]],
]);

/** `Program arguments:` is not quoted, so a pipeline with spaces in its options arrives as several words. */
function rejoinBrackets(words: string[]): string[] {
  const joined: string[] = [];
  let depth = 0;
  for (const word of words) {
    joined.push(depth > 0 ? `${joined.pop()} ${word}` : word);
    if (depth > 0 || word.startsWith("-") || /^[\w.]+[({]/.test(word)) {
      depth = Math.max(0, depth + word.split(/[({]/).length - word.split(/[)}]/).length);
    }
  }
  return joined;
}

function toInvocation([path = "", ...rest]: string[]): Invocation | null {
  const name = baseName(path).replace(/\.exe$/i, "");
  const [program = "", ...implied] = LIT_NAMES.get(name) ?? [name];
  const tool = PROGRAM_NAME.test(program) ? findCommands(`${program} --version`)[0]?.tool : null;
  return tool ? { program, tool, args: [...implied, ...rest] } : null;
}

/** The compilers that a command pipes together. It ends where the command goes on to anything else. */
export function readInvocations(command: string): Invocation[] {
  const words = rejoinBrackets(splitCommand(command.replaceAll(/\\\r?\n|\p{Cc}/gu, " ")));
  const invocations: Invocation[] = [];
  let start = 0;
  for (let index = 0; index <= words.length; index++) {
    const word = words[index];
    if (word !== undefined && !OPERATOR.test(word)) continue;
    const invocation = toInvocation(words.slice(start, index));
    if (invocation) invocations.push(invocation);
    if (!invocation || word !== "|") break;
    start = index + 1;
  }
  return invocations;
}

/** Every word is quoted, so the shell expands and runs nothing in it. */
export function toShellCommand(invocations: Invocation[]): string {
  return invocations.map(({ program, args }) => join([program, ...args])).join(" | ");
}

/** Leaves out the flags that `alone` matches, and those that `withValue` matches along with the next word. */
export function withoutFlags(
  args: string[],
  { alone, withValue }: { alone: RegExp; withValue?: RegExp },
): string[] {
  const kept: string[] = [];
  for (let index = 0; index < args.length; index++) {
    const arg = args[index] ?? "";
    if (!withValue?.test(arg) && !alone.test(arg)) {
      kept.push(arg);
      continue;
    }
    if (withValue?.test(arg)) index += FORWARDER.test(args[index + 1] ?? "") ? 2 : 1;
    if (FORWARDER.test(kept.at(-1) ?? "")) kept.pop();
  }
  return kept;
}
