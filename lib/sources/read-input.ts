import { createReadStream } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import path from "node:path";
import { messageOf } from "@/lib/contract/errors";
import type { StreamOptions } from "./format";
import { isClone } from "./git/clone";
import type { SourceItem } from "./items";
import { pairRest, type RestPiece } from "./json/pair-rest";
import { readPieces } from "./read-stream";

type InputOptions = StreamOptions & { since?: Date; allowPrivate?: boolean };
type Pieces = AsyncIterable<SourceItem | RestPiece>;

/** What lies beside reports in a folder without being one. Named on its own, such a file is still read. */
const NOT_A_REPORT =
  /^(?:\..*|(?:readme|licen[cs]e|copying|changelog|notice)(?:\.\w+)?|thumbs\.db|desktop\.ini|__MACOSX|node_modules|.*~)$/i;

const FILE_ERRORS: Record<string, string> = {
  ENOENT: "No such file or folder.",
  ENOTDIR: "No such file or folder.",
  EACCES: "Permission denied.",
};

/** Reads a file, a folder, a git clone, a URL, or standard input for "-". It never throws. */
export function readInput(input: string, options: InputOptions = {}): AsyncIterable<SourceItem> {
  return readInputs([input], options);
}

/** Reads several as one, so that an issue finds the comments that were saved in another file. */
export function readInputs(inputs: string[], options: InputOptions = {}): AsyncIterable<SourceItem> {
  async function* pieces(): Pieces {
    for (const input of inputs) yield* failingAlone(input, readOne(input, options));
  }
  return pairRest(pieces());
}

async function* readOne(input: string, options: InputOptions): Pieces {
  if (input === "-") yield* readPieces("standard input", process.stdin, options);
  else if (/^https?:\/\//i.test(input)) yield* (await import("./read-url")).readUrl(input, options);
  else if ((await stat(input)).isDirectory()) yield* readFolder(input, options);
  else yield* readPieces(input, createReadStream(input), options);
}

async function* readFolder(folder: string, options: InputOptions): Pieces {
  if (await isClone(folder)) {
    yield { type: "clone", path: path.resolve(folder), repo: options.repo ?? null };
    return;
  }
  const entries = await readdir(folder, { withFileTypes: true });
  for (const entry of entries.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }))) {
    if (NOT_A_REPORT.test(entry.name)) continue;
    const child = path.join(folder, entry.name);
    yield* failingAlone(child, entry.isDirectory() ? readFolder(child, options) : readFile(child, options));
  }
}

/** Links to folders may form a cycle and pipes may never end, so a folder's walk passes over both. */
async function* readFile(file: string, options: InputOptions): Pieces {
  if ((await stat(file)).isFile()) yield* readPieces(file, createReadStream(file), options);
}

async function* failingAlone(name: string, pieces: Pieces): Pieces {
  try {
    yield* pieces;
  } catch (error) {
    const code = error instanceof Error && "code" in error ? String(error.code) : "";
    yield { type: "failure", name, reason: FILE_ERRORS[code] ?? messageOf(error) };
  }
}
