import { findCommands, type FoundCommand } from "../commands";
import type { Crash, ReproducerFile } from "../types";
import type { Block } from "./blocks";
import { mentionsFile } from "./files";
import { isReadBy } from "./language";

const MOST_COMMANDS = 200;
// "; opt -passes=gvn a.ll" at the top of a file, or "$clang a.c"
const COMMENT_MARK = /^ {0,8}(?:(?:;|\/\/) ?(?! ?RUN:)|\$(?=[a-z./]))/gm;
const ONLY_ASKS_VERSION = / (?:--?version|-vV)(?![\w=-])|^\S+ -v$/;
const COMPILES_IR = /\.(?:ll|bc)\b|-x ?ir\b/;

export function commandsIn(text: string): FoundCommand[] {
  return findCommands(text.replace(COMMENT_MARK, ""))
    .filter(({ command }) => !ONLY_ASKS_VERSION.test(command))
    .slice(0, MOST_COMMANDS);
}

type Surroundings = { blocks: Block[]; commands: FoundCommand[]; crashes: Crash[] };

/** The command that names the file, else the first within or below the code, else the nearest above it. */
export function chooseCommand(group: Block[], { blocks, commands, crashes }: Surroundings): string | null {
  const files = group.flatMap((block) => block.files);
  const start = group[0]?.start ?? 0;
  const others = blocks.filter((block) => !group.includes(block));
  const until = others.find((block) => block.start > start)?.start ?? Infinity;
  const suited = commands.filter(
    (found) =>
      reads(found, files) && !others.some((block) => block.start <= found.line && found.line < block.end),
  );
  const below = suited.filter(({ line }) => line >= start && line < until);
  const ordered = [...below, ...suited.filter(({ line }) => line < start).reverse(), ...suited];
  const naming = ordered.find(({ command }) => files.some(({ name }) => mentionsFile(command, name)));
  return (naming ?? ordered[0] ?? crashes.find((crash) => reads(crash, files)))?.command ?? null;
}

function reads({ tool, command }: Pick<Crash, "tool" | "command">, files: ReproducerFile[]): boolean {
  if (!tool || !command) return false;
  return files.some(
    ({ language }) => isReadBy(language, tool) || (language === "llvm" && COMPILES_IR.test(command)),
  );
}
