import { type Region, splitAtFences } from "./fences";
import { afterPrompt, bracketBalance, isOutput, isProse, looksLikeCode, opensCode } from "./lines";

/** Lines of a post that may be code: `start` up to, but without, `end`. */
export type Snippet = {
  start: number;
  end: number;
  text: string;
  /** The fence's language, where it names one. */
  tag: string;
  /** The file that a shell session shows this to be. */
  name: string | null;
  /** The last words before it. */
  intro: string;
};

// cat a.c, cat -n a.c, cat > a.c <<EOF, cat <<'EOF' >a.c
const CAT = /^(?:cat|type|more|bat) +(?:-\w+ +|<<-? ?\S+ +)?>? ?([\w./+-]+)(?: *<<.*)? *$/;
const HERE_DOCUMENT = /<<-? ?['"]?([A-Z_]+)['"]?(?: |$)/;
const PIPES_INPUT = /^(?:echo|cat|printf) .{0,300}\| /;
// "//--- a.cppm", as split-file reads it
const FILE_MARK = /^(?:\/\/|;|#)--- \S/;
const LABEL = /^[\w.$-]+:/;
const LINES_AHEAD = 4;
const LEAD_LINES = 3;
const LEAD_LENGTH = 400;

/** The code in a post, fenced or not, without the commands and the output around it. */
export function findSnippets(text: string, commandLines: Set<number>): Snippet[] {
  const snippets: Snippet[] = [];
  let prose: string[] = [];
  for (const region of splitAtFences(text.split("\n"))) {
    let from = 0;
    for (const run of findRuns(region, commandLines)) {
      if (region.info === null) prose = region.lines.slice(from, run.start);
      const intro = prose
        .filter((line) => line.trim())
        .slice(-LEAD_LINES)
        .join("\n")
        .slice(-LEAD_LENGTH);
      const code = dedent(region.lines.slice(run.start, run.end));
      const place = { start: region.start + run.start, end: region.start + run.end };
      if (code) snippets.push({ ...place, text: code, tag: region.info ?? "", name: run.name, intro });
      from = run.end;
    }
    prose = region.info === null ? region.lines.slice(from) : [];
  }
  return snippets;
}

type Run = { start: number; end: number; name: string | null };

/**
 * A fence holds code until a command or output begins, and `cat` brings code back. Outside of fences, code
 * must show itself, and lasts until its braces are closed and prose follows.
 */
function findRuns({ info, start, lines }: Region, commandLines: Set<number>): Run[] {
  const runs: Run[] = [];
  let open: (Run & { depth: number; until?: string }) | null = null;
  // Diagnostics and dumps echo code, so output lasts to the fence's end, or to a blank line outside of one.
  let isInOutput = false;
  let isContinued = false;
  // The lines before this one are commands or output.
  let settled = 0;
  const begin = (index: number, name: string | null, until?: string): NonNullable<typeof open> => {
    const run = { start: index, end: index, name, depth: 0, until };
    runs.push(run);
    return run;
  };
  if (info !== null) open = begin(0, null);

  for (const [index, line] of lines.entries()) {
    const typed = afterPrompt(line) ?? (isBareCommand(line, commandLines.has(start + index)) ? line : null);
    const wasContinued = isContinued;
    isContinued = (typed !== null || isContinued) && line.endsWith("\\");

    if (open?.until !== undefined) {
      if (line.trim() === open.until) open = null;
      else open.end = index + 1;
    } else if (typed !== null || wasContinued) {
      const name = CAT.exec(typed ?? "")?.[1] ?? null;
      settled = index + 1;
      const until = HERE_DOCUMENT.exec(typed ?? "")?.[1];
      open = name || until ? begin(index + 1, name, until) : null;
      isInOutput = open === null && (info !== null || afterPrompt(line) !== null);
    } else if (isOutput(line)) {
      open = null;
      isInOutput = true;
      settled = index + 1;
    } else if (!line.trim()) {
      if (info === null) isInOutput = false;
    } else {
      if (open && info === null && !goesOn(lines, index, open.depth > 0)) open = null;
      if (!open && ((!isInOutput && opensCode(line)) || FILE_MARK.test(line)))
        open = begin(startOfCode(lines, index, Math.max(settled, runs.at(-1)?.end ?? 0)), null);
      if (isInOutput && !open) settled = index + 1;
      if (open) {
        open.end = index + 1;
        open.depth += bracketBalance(line, "{}()");
      }
    }
  }
  return runs;
}

/** A command with no prompt before it. One in a comment, as a RUN line is, belongs to the code. */
function isBareCommand(line: string, runsCompiler: boolean): boolean {
  return (
    CAT.test(line) ||
    PIPES_INPUT.test(line) ||
    (runsCompiler && /^(?:[a-z.~]|\/\w)/.test(line) && !line.includes("`"))
  );
}

/** Goes back from a line that is surely code, over the rest of its paragraph and the comments above that. */
function startOfCode(lines: string[], index: number, limit: number): number {
  let first = index;
  for (let at = index - 1; at >= limit; at--) {
    const line = lines[at] ?? "";
    if (!line.trim()) continue;
    if (isProse(line) || !(looksLikeCode(line) || (at === first - 1 && !/:$/.test(line)))) break;
    first = at;
  }
  return first;
}

/** Outside of fences: after a blank line, the next few lines must show that the code goes on. */
function goesOn(lines: string[], index: number, isInBrackets: boolean): boolean {
  const [line = "", next = ""] = lines.slice(index, index + 2);
  if (isInBrackets && LABEL.test(line) && looksLikeCode(next)) return true;
  if (isProse(line)) return false;
  if (isInBrackets || lines[index - 1]?.trim()) return true;
  const ahead = lines.slice(index, index + LINES_AHEAD);
  const end = ahead.findIndex((line) => !line.trim() || isOutput(line) || isProse(line));
  return ahead.slice(0, end < 0 ? undefined : end).some(looksLikeCode);
}

function dedent(lines: string[]): string {
  const indent = lines.reduce(
    (least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least),
    Infinity,
  );
  // Fixed-form Fortran counts its columns.
  const cut = indent >= 6 && /^\s+end\b/i.test(lines.at(-1) ?? "") ? 0 : indent;
  return lines
    .map((line) => line.slice(cut))
    .join("\n")
    .replace(/^\n+/, "")
    .trimEnd();
}
