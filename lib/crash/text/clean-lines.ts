import { decodeHTMLStrict } from "entities";
import type { LongLine } from "../formats/format";
import { type MarkedLines, markLines } from "../formats/marked-lines";
import { removeDamage } from "./remove-damage";
import { stripPrefixes } from "./strip-prefixes";
import { unwrap } from "./unwrap";

// Neovim logs a language server's output in escaped pieces: [ERROR][...] log.lua:1	"rpc"	"clangd"	"stderr"	"#0 0x1a\n"
const LOGGED_PIECE = /^\[[A-Z]{1,8}\]\[[^\n]{1,400}?"stderr"\s{1,8}["']([^\n]*)(?:\n|$)/gm;
const ENTITY = /&#?\w{1,8};/;
const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "" };

// Two lines in one, where a padded terminal or a web form lost the break between them.
const LOST_BREAK =
  / (?=#\d{1,3} 0x[\da-f]{8}|0\.\s{1,8}Program arguments: |PLEASE submit|Stack dump|(?<= {3})\d{1,2}\.(?:\t| {2}))(?<=\S {1,300})(?<!#+ )/;

function unescapeLogged(text: string): string {
  if (!text.includes('"stderr"')) return text;
  return text.replaceAll(LOGGED_PIECE, (_, piece: string) =>
    piece.slice(0, -1).replaceAll(/\\(.)/g, (_escape, letter: string) => ESCAPES[letter] ?? letter),
  );
}

// A code fence on one line with the start of the log.
const FENCE_BEFORE_TEXT = /^ {0,3}`{3,9}(?= ?[^\s`]+ )/gm;

/** The trimmed lines as the compiler printed them, however they were copied, and the formats that they may hold. */
export function cleanLines(copied: string): { lines: string[]; marked: MarkedLines } {
  const decoded = removeDamage(ENTITY.test(copied) ? decodeHTMLStrict(copied) : copied);
  const text = unescapeLogged(decoded).replaceAll(FENCE_BEFORE_TEXT, "```\n");
  const rows = text.split("\n");
  const marked = markLines(rows);
  const stripped = stripPrefixes(rows, marked);
  const pieces = LOST_BREAK.test(text) ? stripped.flatMap((line) => line.split(LOST_BREAK)) : stripped;
  const longLines: LongLine[] = [];
  for (const format of marked.formats) longLines.push(...(format.longLines ?? []));
  const lines = unwrap(pieces, longLines);
  // A line break may have hidden a marker.
  return {
    lines,
    marked: lines.length === pieces.length && pieces.length === rows.length ? marked : markLines(lines),
  };
}
