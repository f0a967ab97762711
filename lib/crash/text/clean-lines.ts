import { decodeHTMLStrict } from "entities";
import { formatsIn } from "../formats/table";
import { removeDamage } from "./remove-damage";
import { stripPrefixes } from "./strip-prefixes";
import { unwrap } from "./unwrap";

// Neovim logs a language server's output in escaped pieces: [ERROR][...] log.lua:1	"rpc"	"clangd"	"stderr"	"#0 0x1a\n"
const LOGGED_PIECE = /^\[[A-Z]{1,8}\]\[[^\n]{1,400}?"stderr"\s{1,8}["']([^\n]*)(?:\n|$)/gm;
const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "" };

// Two frames on one line, where a padded terminal or a web form lost the break between them.
const LOST_BREAK = /(?<=[\d).:]) +(?=#\d{1,3} 0x[\da-f]{8}|\d\.\s{1,8}Program arguments: )/;

function unescapeLogged(text: string): string {
  return text.replaceAll(LOGGED_PIECE, (_, piece: string) =>
    piece.slice(0, -1).replaceAll(/\\(.)/g, (_escape, letter: string) => ESCAPES[letter] ?? letter),
  );
}

/** The lines as the compiler printed them, however they were copied, and trimmed. */
export function cleanLines(copied: string): string[] {
  const text = unescapeLogged(removeDamage(decodeHTMLStrict(copied)));
  // A code fence may share a line with the log.
  const lines = stripPrefixes(text.replaceAll(/^ {0,3}`{3,9}(?= ?[^\s`]+ )/gm, "```\n").split("\n"));
  const longLines = formatsIn(text).flatMap((format) => format.longLines ?? []);
  return unwrap(
    lines.flatMap((line) => line.split(LOST_BREAK)),
    longLines,
  ).map((line) => line.trim());
}
