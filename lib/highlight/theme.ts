import type { ThemeRegistration } from "shiki/core";
import { MARKS } from "./token-spans";

const SCOPES: Record<keyof typeof MARKS, string[]> = {
  plain: ["keyword.operator", "storage.modifier.pointer", "storage.modifier.reference", "string.unquoted"],
  comment: ["comment", "meta.diff.header", "meta.diff.range"],
  keyword: ["keyword", "storage", "keyword.operator.new", "keyword.operator.sizeof", "keyword.operator.cast"],
  type: ["storage.type.built-in", "storage.type.llvm", "entity.name.type", "support.type"],
  function: ["entity.name.function", "support.function", "entity.name.command"],
  variable: ["variable.llvm", "variable.mlir", "entity.name.label"],
  string: ["string"],
  number: ["constant", "keyword.other.unit"],
  added: ["markup.inserted"],
  removed: ["markup.deleted"],
};

// A theme can only give colours, so each mark stands behind a made-up one. The real ones are in the style sheet.
const CODES = Object.entries(SCOPES).map(([kind, scope], index) => ({
  colour: `#00000${index}`,
  mark: MARKS[kind as keyof typeof MARKS],
  scope,
}));

export const markingTheme = {
  name: "spans",
  fg: "#000000",
  bg: "#ffffff",
  settings: CODES.map(({ scope, colour }) => ({ scope, settings: { foreground: colour } })),
} satisfies ThemeRegistration;

export function markOfColour(colour: string | undefined): string {
  return CODES.find((code) => code.colour === colour)?.mark ?? MARKS.plain;
}
