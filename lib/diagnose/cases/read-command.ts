import { commandRulesOf, diagnosingOf, type Invocation } from "@/lib/compilers";
import { type Crash, isCFamily } from "@/lib/crash";
import { baseName } from "@/lib/model/base-name";
import { type Argument, hintsOf, languageOfPath, splitArgs } from "@/lib/reproduce";
import { SCRATCH } from "@/lib/runs";

/** A user's command, less the flags that write or link. */
export type ReadCommand = {
  /** The command on this input, with or without the flags that name the user's files. */
  on(
    input: string,
    text: Uint8Array | string,
    options: { readsFiles: boolean; added?: string[] },
  ): Invocation;
  inputs: string[];
  /** The files and folders that its flags read. */
  paths: string[];
  /** The flags that load code, which are dropped unless the user typed them. */
  missing: string[];
};

export function readCommand(step: Invocation, crash: Crash | null, isTyped = false): ReadCommand {
  const row = diagnosingOf(step.tool);
  const all = splitArgs(step);
  const having = (role: Argument["role"]): Argument[] => all.filter((one) => one.role === role);

  function wordsOf({ role, words, path }: Argument, readsFiles: boolean): string[] {
    if (role === "writes" && path) return readsFiles ? ["-I", path] : [];
    if (role === "writes") return row?.redirect?.(words, SCRATCH) ?? [];
    const isKept = role === "kept" || (role === "reads" && readsFiles) || (role === "loads-code" && isTyped);
    return isKept ? words : [];
  }

  return {
    on(input, text, { readsFiles, added = [] }) {
      const args = all.flatMap((one) => wordsOf(one, readsFiles));
      const language = languageOfPath(input) ?? "";
      // For C, the text would only make the command suit this machine's headers, and the user's command has its own.
      const files = isCFamily(language)
        ? []
        : [{ name: input, language, text: Buffer.from(text).toString() }];
      const compilation = { files, crash: crash && hintsOf(crash), posted: [input] };
      const flags = commandRulesOf(step.tool)?.complete({ ...step, args }, compilation).flags ?? args;
      return { ...step, args: [...(row?.throughDriver?.(flags) ?? flags), ...added, input] };
    },
    inputs: having("input").flatMap(({ words, isOptional }) => (isOptional ? [] : words)),
    paths: [...having("reads"), ...having("writes")].flatMap(({ path }) => path ?? []),
    missing: isTyped ? [] : having("loads-code").map(({ flag }) => flag.map(baseName).join(" ")),
  };
}
