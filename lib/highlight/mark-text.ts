import { createHighlighterCore, type GrammarState, type HighlighterCore } from "shiki/core";
import { createOnigurumaEngine } from "shiki/engine/oniguruma";
import { LIMITS } from "@/lib/model/limits";
import { grammarFor } from "./grammars";
import { markingTheme, markOfColour } from "./theme";
import { encodeSpans, MARKS, type Token } from "./token-spans";

/** The time is looked at after this many lines. */
const LINES_PER_TURN = 10;
/** C++ made to be slow takes a second a line. What is left after this stays plain. */
const BUDGET_MS = 4_000;

/** Patterns compile on first use, which outlasts shiki's time limit for a line and would leave it plain. */
const WARM_UP =
  "template <class T> struct S { T f(int a) { if (a) return g<T>(a[0]); } };\nvoid f() { return; }";

export type Code = { text: string; language: string };

let highlighter: Promise<HighlighterCore> | undefined;

export async function markText({ text, language }: Code): Promise<string> {
  const grammar = grammarFor(language);
  if (!grammar) return "";
  const shiki = await (highlighter ??= createHighlighterCore({
    themes: [markingTheme],
    engine: createOnigurumaEngine(import("shiki/wasm")),
  }));
  if (!shiki.getLoadedLanguages().includes(grammar.name)) {
    await shiki.loadLanguage(grammar.input);
    shiki.codeToTokensBase(WARM_UP, { lang: grammar.name, theme: markingTheme.name, tokenizeTimeLimit: 0 });
  }

  const lines = text.split("\n", LIMITS.highlightedLines);
  const tokens: Token[] = [];
  let grammarState: GrammarState | undefined;
  let spent = 0;
  for (let first = 0; first < lines.length && spent < BUDGET_MS; first += LINES_PER_TURN) {
    const started = performance.now();
    // Shiki drops a carriage return before a newline, which would shift every later mark.
    const turn = lines
      .slice(first, first + LINES_PER_TURN)
      .join("\n")
      .replaceAll("\r", " ");
    const marked = shiki.codeToTokensBase(turn, {
      lang: grammar.name,
      theme: markingTheme.name,
      tokenizeMaxLineLength: LIMITS.highlightedLineLength + 1,
      grammarState,
    });
    grammarState = shiki.getLastGrammarState(marked);
    for (const line of marked) {
      for (const { content, color } of line) tokens.push({ text: content, mark: markOfColour(color) });
      tokens.push({ text: "\n", mark: MARKS.plain });
    }
    spent += performance.now() - started;
  }
  return encodeSpans(tokens);
}
