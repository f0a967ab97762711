import { baseName } from "@/lib/model/base-name";
import type { ReproducerFile } from "../types";
import { claimedLanguage } from "./language";
import type { Snippet } from "./snippets";

const FILE_NAME = /(?<![\w./:+-])(?:\.\/)?((?:[\w+-]+\/)?[\w+-][\w.+-]*\.[\w+]{1,9})(?![\w/(]|\.\w)/g;
// "//--- a.cppm" as split-file has it, "// a.h", "; file: a.ll", "==> a.c <=="
const NAME_LINE =
  /^(?:(?:\/\/|;|#|!) ?-*|\/\*|==>) *(?:[Ff]ile(?:name)?:? )?([\w./+-]{1,100}\.[\w+]{1,9}):? *(?:-*|\*\/|<==)$/;
const LONGEST_CAPTION = 80;
const MOST_FILES = 30;

/** The name that a shell session, the fence, or a caption gives the code. */
export function nameOf({ name, tag, intro }: Snippet): string | null {
  const caption = intro.split("\n").findLast((line) => !/^\s*<\/?\w+>\s*$/.test(line)) ?? "";
  // A command or a long sentence names files for other reasons.
  const isCaption = caption.length <= LONGEST_CAPTION && !/ -\w|https?:/.test(caption);
  const named = [...`${tag} ${isCaption ? caption : ""}`.matchAll(FILE_NAME)].map((match) => match[1] ?? "");
  const sources = [...new Set(named.filter(claimedLanguage))];
  return name ?? (sources.length === 1 ? (sources[0] ?? null) : null);
}

/** One block may hold several files, each under a comment with its name. */
export function splitFiles(text: string, name: string | null): { name: string | null; text: string }[] {
  const files = [{ name, lines: [] as string[] }];
  for (const line of text.split("\n")) {
    const named = NAME_LINE.exec(line)?.[1];
    if (named && files.length <= MOST_FILES && (claimedLanguage(named) || line.includes("---")))
      files.push({ name: named, lines: [] });
    else files.at(-1)?.lines.push(line);
  }
  const [first, second] = files;
  const hasCode = (lines: string[]): boolean => lines.some((line) => !/^\s*(?:\/\/|;|$)/.test(line));
  if (files.length === 2 && first && !hasCode(first.lines))
    return [{ name: name ?? second?.name ?? null, text }];
  return files
    .filter(({ lines }) => hasCode(lines))
    .map(({ name, lines }) => ({ name, text: lines.join("\n").trim() }));
}

const IMPORT =
  /^\s{0,20}(?:# ?(?:include|import) ?["<]([^">\n]+)|(?:export )?import ([\w.:]+);|use (\w+)$)/gim;
const MODULE = /^\s{0,20}(?:export )?module ([\w.:]+);?$/gim;

/** The names by which other files can ask for this one, and the names that it asks for. */
export function linkage({ name, text }: ReproducerFile): { offers: string[]; needs: string[] } {
  const modules = [...text.matchAll(MODULE)].map(([, module = ""]) => module);
  return {
    offers: [
      ...(name ? [baseName(name)] : []),
      ...modules,
      ...modules.flatMap((module) => /:.*/.exec(module) ?? []),
    ],
    needs: [...text.matchAll(IMPORT)].map(([, header, module, unit]) =>
      baseName(header ?? module ?? unit ?? ""),
    ),
  };
}

export function mentionsFile(command: string, name: string | null): boolean {
  return name !== null && command.split(/[\s"'=<]+/).some((word) => baseName(word) === baseName(name));
}
