import { commandRulesOf, diagnosingOf, type Invocation } from "@/lib/compilers";
import { type Crash, isCFamily, splitCommand } from "@/lib/crash";
import { baseName } from "@/lib/model/base-name";
import { type Argument, hintsOf, languageOfPath, splitArgs } from "@/lib/reproduce";
import { SCRATCH } from "@/lib/runs";
import type { Compile } from "../types";

/** A user's command, less the flags that write or link. */
export type ReadCommand = {
  /** The command on this input, with or without the flags that name the user's files. */
  on(
    input: string,
    text: Uint8Array | string,
    options: { readsFiles: boolean; added?: string[] },
  ): Pick<Compile, "steps" | "exactStep">;
  inputs: string[];
  /** The files and folders that its flags read. */
  paths: string[];
  /** The flags that load code, which are dropped unless the user typed them. */
  missing: string[];
};

/** The flags in a response file must be seen, to be checked and varied. A file that `read` does not give stays a flag. */
export function withResponseFiles(step: Invocation, read: (name: string) => Buffer | null): Invocation {
  const args = step.args.flatMap((arg) => {
    const text = arg.startsWith("@") && read(arg.slice(1))?.toString();
    return text ? (diagnosingOf(step.tool)?.readResponseFile ?? splitCommand)(text) : arg;
  });
  return { ...step, args };
}

export function readCommand(step: Invocation, crash: Crash | null, isTyped = false): ReadCommand {
  const row = diagnosingOf(step.tool);
  const all = splitArgs(step);
  const having = (role: Argument["role"]): Argument[] => all.filter((one) => one.role === role);

  const flags = all.map(({ flag }) => flag);
  const isStrict = ({ flag: [name = ""] }: Argument): boolean => row?.strictFlag?.test(name) ?? false;
  const searched = all.filter((one) => !isStrict(one) && !row?.isPrecompiledCopy?.(one.flag, flags));

  function wordsOf(argument: Argument, readsFiles: boolean): string[] {
    const { role, words, path } = argument;
    if (role === "writes" && path) return readsFiles ? ["-I", path] : [];
    if (role === "writes") return row?.redirect?.(words, SCRATCH) ?? [];
    const isKept = role === "kept" || (role === "reads" && readsFiles) || (role === "loads-code" && isTyped);
    return isKept || isStrict(argument) ? words : [];
  }

  return {
    on(input, text, { readsFiles, added = [] }) {
      const language = languageOfPath(input) ?? "";
      // For C, the text would only make the command suit this machine's headers, and the user's command has its own.
      const files = isCFamily(language)
        ? []
        : [{ name: input, language, text: Buffer.from(text).toString() }];
      const compilation = { files, crash: crash && hintsOf(crash), posted: [input] };
      function stepWith(given: Argument[]): Invocation {
        const args = given.flatMap((one) => wordsOf(one, readsFiles));
        const whole = commandRulesOf(step.tool)?.complete({ ...step, args }, compilation).flags ?? args;
        return { ...step, args: [...(row?.throughDriver?.(whole) ?? whole), ...added, input] };
      }
      const [plain, exact] = [stepWith(searched), stepWith(all)];
      return { steps: [plain], exactStep: exact.args.length > plain.args.length ? exact : undefined };
    },
    inputs: having("input").flatMap(({ words, isOptional }) => (isOptional ? [] : words)),
    paths: [...having("reads"), ...having("writes")].flatMap(({ path }) => path ?? []),
    missing: isTyped ? [] : having("loads-code").map(({ flag }) => flag.map(baseName).join(" ")),
  };
}
