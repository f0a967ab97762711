import { findTool } from "@/lib/compilers";
import type { Crash } from "../types";
import { C_DECLARATION, C_FAMILY, type Language, LANGUAGES } from "./language-table";
import { ends } from "./lines";

const SAMPLED_LINES = 400;
/** C with fewer statements than this is a dump that happens to hold a few. */
const LINES_PER_STATEMENT = 12;
const OFTEN_ON_LOGS = ["llvm", "mlir", "asm"];
const ALL = [...LANGUAGES, ...C_FAMILY];
const BY_NAME = new Map(ALL.flatMap((language) => language.names.split(" ").map((name) => [name, language])));

/** The language that a fence's tag or a file's extension claims. */
export function claimedLanguage(tagOrFile: string): string | null {
  const name =
    tagOrFile
      .replace(/(?:\.(?:txt|gz))+$/, "")
      .split(".")
      .at(-1) ?? "";
  return (name === "C" && tagOrFile !== "C" ? "cpp" : BY_NAME.get(name.toLowerCase())?.id) ?? null;
}

/** The text decides, since people fence MLIR as `llvm` and logs as `cpp`. Claims count only where the text fits several. */
export function detectLanguage(text: string, claims: (string | null)[]): string | null {
  const lines = sample(text);
  const count = ({ marks }: Language): number => lines.filter((line) => marks.test(line)).length;
  const counts = LANGUAGES.map((language) => ({ id: language.id, count: count(language) }));
  const best = counts.reduce((a, b) => (b.count > a.count ? b : a));
  const statements = lines.filter((line) =>
    /;(?: *\/[/*].*|[ }]*)$|^\s*# ?(?:include|define|pragma|if)/.test(line),
  ).length;

  if (counts.some(({ id, count }) => id === "mir" && count > 0)) return "mir";
  const usesSemicolons = ["rust", "zig", "tablegen"].includes(best.id);
  if (best.count > 0 && (best.count > statements || (usesSemicolons && best.count * 20 > statements)))
    return best.id;

  const claim = claims.find(Boolean) ?? null;
  const shown = C_FAMILY.find((language) => count(language) > 0)?.id;
  if (claim && isCFamily(claim)) {
    // What looks like C may be any of its dialects, what looks like C++ may be C23, and fuzzed code looks like nothing.
    if (!shown) return lines.some((line) => line.includes("{")) ? claim : null;
    return ["c", "cpp"].includes(shown) || claim === "hip" ? claim : shown;
  }
  if (claim && statements === 0) return OFTEN_ON_LOGS.includes(claim) ? null : claim;
  const bodies = lines.filter(
    (line) => /^(?:template\b|\{$)/.test(line) || (C_DECLARATION.test(line) && /[{}]$/.test(line)),
  ).length;
  return (statements + bodies) * LINES_PER_STATEMENT >= lines.length ? (shown ?? null) : null;
}

export function isWholeFile(language: string, text: string): boolean {
  const whole = ALL.find(({ id }) => id === language)?.whole;
  return sample(text).some((line) => whole?.test(line));
}

export function isReadBy(language: string, tool: string): boolean {
  return findTool(tool)?.reads.includes(isCFamily(language) ? "c" : language) ?? false;
}

export function isCFamily(language: string): boolean {
  return C_FAMILY.some(({ id }) => id === language);
}

function sample(text: string): string[] {
  const lines = text.split("\n").filter((line) => !/^\s*(?:\/\/|;.|$)/.test(line));
  const half = SAMPLED_LINES / 2;
  return (lines.length > SAMPLED_LINES ? [...lines.slice(0, half), ...lines.slice(-half)] : lines).map(ends);
}

/** The language that a command compiles, where code that looks like C could be in it. */
export function languageOfCommand({ tool, command }: Pick<Crash, "tool" | "command">): string | null {
  const text = command ?? "";
  const stated = / "?-x"? ?"?([a-z+]+)/.exec(text)?.[1] ?? (/^\S*\+\+|-std=\w+\+\+/.test(text) ? "cpp" : "");
  const extensions = text.match(/\.(?:c|cc|cpp|cxx|cu|hip|cl|hlsl|m)(?![\w/.])/g) ?? [];
  const language = [stated, ...extensions].map(claimedLanguage).find(Boolean);
  if (language && isCFamily(language)) return language;
  return tool && isReadBy("rust", tool) ? "rust" : null;
}
