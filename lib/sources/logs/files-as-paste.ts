import { CrashdexError } from "@/lib/model/errors";
import { LIMITS, megabytes } from "@/lib/model/limits";
import type { Bytes } from "../bytes/peek";
import { decodeText } from "../decode-text";
import { HOLDS_NO_LOG, problemOf, unpack } from "./unpack";

/** Each problem names its file. */
export type FilesAsPaste = { text: string; problems: string[] };

/** Safari's streams cannot be iterated. */
async function* chunksOf(stream: ReadableStream<Uint8Array>): Bytes {
  const reader = stream.getReader();
  for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
}

async function* gunzipInBrowser(bytes: Bytes): Bytes {
  const source = bytes[Symbol.asyncIterator]();
  const packed = new ReadableStream<BufferSource>({
    async pull(controller) {
      const next = await source.next();
      if (next.done) controller.close();
      else controller.enqueue(next.value as BufferSource);
    },
  });
  try {
    yield* chunksOf(packed.pipeThrough(new DecompressionStream("gzip")));
  } catch {
    throw new CrashdexError("invalid-input", "The gzip data is cut short or damaged.");
  }
}

async function readUpTo(bytes: Bytes, room: number): Promise<string> {
  const chunks: BlobPart[] = [];
  for await (const chunk of bytes) {
    if ((room -= chunk.length) < 0) {
      const limit = megabytes(LIMITS.pasteBytes);
      throw new Error(
        `It does not fit: a paste may have ${limit}. \`crashdex match\` reads logs of any size.`,
      );
    }
    chunks.push(chunk as BlobPart);
  }
  return decodeText(new Uint8Array(await new Blob(chunks).arrayBuffer()));
}

/** The logs in files and archives as one paste. Several get headings as `tail` prints them, which a lookup reads apart. */
export async function filesAsPaste(files: File[]): Promise<FilesAsPaste> {
  const logs: { text: string; headed: string }[] = [];
  const problems: string[] = [];
  let room: number = LIMITS.pasteBytes;
  for (const file of files) {
    const given = { name: file.name, bytes: chunksOf(file.stream()) };
    for await (const log of unpack(given, { gunzip: gunzipInBrowser, isNamed: files.length === 1 })) {
      try {
        if ("problem" in log) throw new Error(log.problem);
        const heading = `==> ${log.name} <==\n`;
        const text = await readUpTo(log.bytes, room - new Blob([heading, "\n"]).size);
        const headed = `${heading}${text}\n`;
        room -= new Blob([headed]).size;
        logs.push({ text, headed });
      } catch (error) {
        problems.push(`${log.name}: ${problemOf(error)}`);
      }
    }
  }
  if (logs.length + problems.length === 0)
    problems.push(...files.map(({ name }) => `${name}: ${HOLDS_NO_LOG}`));
  return { text: logs.map(({ text, headed }) => (logs.length > 1 ? headed : text)).join(""), problems };
}
