import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import path from "node:path";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { LOG_TOO_LARGE } from "@/lib/contract/match";
import { CrashdexError, messageOf } from "@/lib/model/errors";
import { LIMITS } from "@/lib/model/limits";
import { gunzip, isGzip } from "@/lib/sources/bytes/gunzip";
import { decodeText } from "@/lib/sources/decode-text";
import { listEntries } from "@/lib/sources/folder";

export type Log = { file: string; text: string } | { file: string; problem: string };

async function readCapped(bytes: AsyncIterable<Uint8Array>): Promise<Buffer> {
  async function* capped(): AsyncIterable<Uint8Array> {
    let size = 0;
    for await (const chunk of bytes) {
      size += chunk.length;
      if (size > LIMITS.pasteBytes) throw new CrashdexError("too-large", LOG_TOO_LARGE);
      yield chunk;
    }
  }
  return buffer(capped());
}

async function readText(file: string): Promise<string> {
  const bytes = await readCapped(file === "-" ? process.stdin : createReadStream(file));
  return decodeText(
    isGzip(bytes) ? await readCapped(gunzip(Readable.from([bytes])[Symbol.asyncIterator]())) : bytes,
  );
}

/** Passes over hidden files, links to folders (they may form a cycle) and pipes (they may never end). */
async function* readPath(file: string, isNamed: boolean): AsyncIterable<Log> {
  try {
    const found = file === "-" ? null : await stat(file);
    if (found?.isDirectory()) yield* readFolder(file);
    else if (isNamed || found?.isFile()) yield { file, text: await readText(file) };
  } catch (error) {
    // ENOENT: no such file or directory, stat 'a.log'
    yield { file, problem: messageOf(error).replace(/^E[A-Z]+: ([^,]+),.*/s, "$1") };
  }
}

async function* readFolder(folder: string): AsyncIterable<Log> {
  for (const entry of await listEntries(folder)) {
    const child = path.join(folder, entry.name);
    const target = entry.isSymbolicLink() ? await stat(child).catch(() => null) : null;
    if (!entry.name.startsWith(".") && !target?.isDirectory()) yield* readPath(child, false);
  }
}

/** The logs in files, folders and "-", one at a time. One that cannot be read does not stop the rest. */
export async function* readLogs(paths: string[]): AsyncIterable<Log> {
  for (const file of paths) yield* readPath(file, true);
}
