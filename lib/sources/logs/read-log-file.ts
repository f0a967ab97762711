import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { decodeChunks } from "../bytes/lines";
import { peek } from "../bytes/peek";
import { cutLog, type LogPart } from "./cut-log";
import { type PackedFile, problemOf, unpack } from "./unpack";

export type FileLog = { file: string } & LogPart;

async function* readText({ name, bytes }: PackedFile): AsyncIterable<FileLog> {
  try {
    const marked = await peek(bytes, 3);
    const text = decodeChunks(marked.bytes, getBOMEncoding(marked.head) ?? "utf-8");
    for await (const part of cutLog(text)) yield { file: name, ...part };
  } catch (error) {
    yield { file: name, problem: problemOf(error) };
  }
}

/** The logs in a file of any size, plain or packed. What cannot be read is a problem among them. */
export async function* readLogFile(...given: Parameters<typeof unpack>): AsyncIterable<FileLog> {
  for await (const file of unpack(...given)) {
    if ("problem" in file) yield { file: file.name, problem: file.problem };
    else yield* readText(file);
  }
}
