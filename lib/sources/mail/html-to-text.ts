import { Parser } from "htmlparser2";

const BLOCKS = new Set(["p", "div", "pre", "li", "tr", "table", "blockquote", "h1", "h2", "h3", "h4", "hr"]);
const HIDDEN = new Set(["script", "style", "title"]);

/** What a reader sees of an HTML mail. Quotes get their `>`, so that a quoted trace is no new crash. */
export function htmlToText(html: string): string {
  const lines: string[] = [];
  let line = "";
  const depth = { blockquote: 0, pre: 0, hidden: 0 };

  const endLine = (): void => {
    lines.push("> ".repeat(Math.min(depth.blockquote, 10)) + line.replaceAll("\u00a0", " ").trimEnd());
    line = "";
  };
  const onTag = (name: string, step: 1 | -1): void => {
    if (BLOCKS.has(name) && line) endLine();
    if (name === "blockquote" || name === "pre") depth[name] += step;
    else if (HIDDEN.has(name)) depth.hidden += step;
    else if (name === "br" && step === 1) endLine();
    else if ((name === "td" || name === "th") && line && step === 1) line += " ";
  };
  const onText = (text: string): void => {
    if (depth.hidden > 0) return;
    if (depth.pre === 0) {
      line += text.replace(/[ \t\n]+/g, (_, at: number) => (line || at > 0 ? " " : ""));
      return;
    }
    for (const [index, piece] of text.split("\n").entries()) {
      if (index > 0) endLine();
      line += piece;
    }
  };

  new Parser({
    onopentagname: (name) => onTag(name, 1),
    onclosetag: (name) => onTag(name, -1),
    ontext: onText,
  }).end(html);
  endLine();
  return lines.join("\n").trim();
}
