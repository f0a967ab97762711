import { splitCommand } from "../commands";
import { toolName } from "@/lib/compilers";
import type { Pass } from "../types";
import { newPass, parsePipeline } from "./parse-pipeline";

const PIPELINE_OPTION = /^--?(?:passes|p|pass-pipeline|lto-newpm-passes)(?:=(.*))?$/s;
const FLAG = /^--?([A-Za-z][\w.-]*)(?:=(.*))?$/s;
const SHELL_OPERATOR = /^(?:\|\|?|&&|;|\d?>.*)$/s;

/** MLIR's tools take a pass as a flag, so these are the flags that are something else. */
const MLIR_OPTION =
  /^(?:o|h|help.*|version|color|debug.*|stats.*|mlir-.*|log-.*|allow-unregistered-dialect|split-input-file|output-split-marker|verify-(?:diagnostics|each|roundtrip|only-.*)|run-reproducer|dump-pass-pipeline|emit-bytecode.*|elide-resource.*|irdl-file|load-(?:dialect|pass)-plugin|no-implicit-module|show-dialects|list-passes|disable-.*|remarks-.*|print-ir-.*|profile-actions-to|time-passes)$/;
/** opt has thousands of options. It took passes as flags too, which then had no value. */
const OPT_OPTION =
  /^(?:[a-zA-Z]|O[0-3sz]|help.*|version|color|debug.*|stats.*|time-.*|(?:disable|enable|print|force|pass|load|allow|no|use|view|dump|preserve|thinlto|opaque|non|data)-.*|verify-.*|mtriple|mcpu|mattr|march|load|analyze|strip-debug|.*-(?:threshold|limit|size|count|width|factor))$/;

export function isMlirTool(tool: string | null): boolean {
  return tool?.endsWith("-opt") ?? false;
}

/** `Program arguments:` is not quoted for a shell, so a pipeline with spaces may have become several words. */
function pipelineText(first: string, following: string[]): string {
  const balance = (text: string): number => text.split(/[({]/).length - text.split(/[)}]/).length;
  const parts = [first];
  let depth = balance(first);
  for (const word of following) {
    if (depth <= 0) break;
    parts.push(word);
    depth += balance(word);
  }
  return parts.join(" ");
}

function passOfFlag(word: string, tool: string | null): Pass[] {
  const [, name, value] = FLAG.exec(word) ?? [];
  if (!name) return [];
  if (isMlirTool(tool)) return MLIR_OPTION.test(name) ? [] : [newPass(name, value)];
  if (tool === "llc") return name === "run-pass" && value ? parsePipeline(value) : [];
  if (tool !== "opt") return [];
  if (/^O[0-3sz]$/.test(name)) return [newPass("default", name)];
  return value !== undefined || OPT_OPTION.test(name) ? [] : [newPass(name)];
}

/** The passes that a command asks for, by a pipeline option or one flag a pass. */
export function passesInCommand(command: string): Pass[] {
  const [program = "", ...rest] = splitCommand(command);
  const tool = toolName(program);
  const end = rest.findIndex((word) => SHELL_OPERATOR.test(word));
  const words = end < 0 ? rest : rest.slice(0, end);
  const takesShortOption = tool === "opt" || isMlirTool(tool);
  const place = words.findLastIndex(
    (word) => PIPELINE_OPTION.test(word) && (takesShortOption || !/^--?p(?:=|$)/.test(word)),
  );
  if (place < 0) {
    const passes = words.flatMap((word) => passOfFlag(word, tool));
    // Beside a level such as -O3, the other flags tune its passes.
    const levels = passes.filter(({ name }) => name === "default");
    return levels.length > 0 ? levels : passes;
  }
  const value = PIPELINE_OPTION.exec(words[place] ?? "")?.[1];
  const [first = "", ...following] =
    value === undefined ? words.slice(place + 1) : [value, ...words.slice(place + 1)];
  return parsePipeline(pipelineText(first, following));
}
