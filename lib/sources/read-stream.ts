import { CrashdexError, messageOf } from "@/lib/contract/errors";
import { gunzip, isGzip } from "./bytes/gunzip";
import { decodeChunks } from "./bytes/lines";
import { type Bytes, peek } from "./bytes/peek";
import { decodeText, markedEncoding, plainLineEndings } from "./decode-text";
import type { StreamOptions } from "./format";
import { FORMATS } from "./formats";
import type { SourceItem } from "./items";
import { pairRest, type RestPiece } from "./json/pair-rest";

const HEAD_BYTES = 64 * 1024;

/** Reads one file, upload or download. It never throws: what cannot be read is a failure among the items. */
export function readStream(
  name: string,
  bytes: Bytes,
  options: StreamOptions = {},
): AsyncIterable<SourceItem> {
  return pairRest(readPieces(name, bytes, options));
}

export async function* readPieces(
  name: string,
  raw: Bytes,
  { repo, expandAttachment }: StreamOptions,
): AsyncIterable<SourceItem | RestPiece> {
  try {
    const { head, bytes } = await unwrap(raw);
    const start = plainLineEndings(decodeText(head));
    const format = FORMATS.find((candidate) => candidate.matches(start));
    if (!format) throw new CrashdexError("invalid-input", "Not a format that Crashdex reads.");
    yield* format.read({ name, bytes, repo, expandAttachment });
  } catch (error) {
    yield { type: "failure", name, reason: messageOf(error) };
  }
}

/** Takes off gzip and a byte-order mark. Unmarked bytes stay as they are, since mail names its own charsets. */
async function unwrap(raw: Bytes): ReturnType<typeof peek> {
  let stream = await peek(raw, HEAD_BYTES);
  if (isGzip(stream.head)) stream = await peek(gunzip(stream.bytes), HEAD_BYTES);
  const encoding = markedEncoding(stream.head);
  return encoding ? peek(toUtf8(stream.bytes, encoding), HEAD_BYTES) : stream;
}

async function* toUtf8(bytes: Bytes, encoding: string): Bytes {
  for await (const text of decodeChunks(bytes, encoding)) yield Buffer.from(text);
}
