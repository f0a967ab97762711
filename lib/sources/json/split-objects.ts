import { LIMITS } from "@/lib/model/limits";

/** The text of one object, or null when it is over the limit. */
type JsonPiece = { line: number; text: string | null };

const BETWEEN_OBJECTS = /[\n]|[^\s,[\]]/g;
const IN_OBJECT = /[\n"{}]/g;
const IN_STRING = /[\n"\\]/g;

/**
 * Cuts a stream into its outermost objects, whether they stand in arrays, one a line or end to end.
 * Streaming parsers stop at the first syntax error; cutting first lets one object fail alone.
 */
export async function* splitObjects(chunks: AsyncIterable<string>): AsyncIterable<JsonPiece> {
  let line = 1;
  let piece: JsonPiece | null = null;
  let depth = 0;
  let inString = false;
  let carried = "";

  for await (const next of withEnding(chunks)) {
    const chunk = carried + next;
    // A backslash and a line break each need the character after them, so the last one waits.
    const end = chunk.length - 1;
    let start = 0;
    let at = 0;
    while (at < end) {
      const pattern: RegExp = !piece ? BETWEEN_OBJECTS : inString ? IN_STRING : IN_OBJECT;
      pattern.lastIndex = at;
      const index = pattern.exec(chunk)?.index ?? end;
      if (index >= end) break;
      const char = chunk[index];
      at = index + 1;

      let isClosed = false;
      if (char === "\n") {
        // What is not an object ends with its line, and so does a cut-off object that another follows.
        isClosed = depth <= 0 || (piece?.line === line && chunk[at] === "{");
        inString = false;
        line++;
      } else if (!piece) {
        piece = { line, text: "" };
        start = index;
        depth = char === "{" ? 1 : -Infinity;
      } else if (char === "\\") at += chunk[at] === "\n" ? 0 : 1;
      else if (char === '"') inString = !inString;
      else isClosed = (depth += char === "{" ? 1 : -1) === 0;

      if (piece && isClosed) {
        yield extend(piece, chunk.slice(start, at));
        piece = null;
      }
    }
    const consumed = Math.max(at, end);
    if (piece) piece = extend(piece, chunk.slice(start, consumed));
    carried = chunk.slice(consumed);
  }
  if (piece) yield piece;
}

async function* withEnding(chunks: AsyncIterable<string>): AsyncIterable<string> {
  try {
    yield* chunks;
  } finally {
    yield "\n";
  }
}

function extend({ line, text }: JsonPiece, more: string): JsonPiece {
  return { line, text: text === null || text.length + more.length > LIMITS.threadBytes ? null : text + more };
}
