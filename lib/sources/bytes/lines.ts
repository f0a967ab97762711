import { LIMITS } from "@/lib/model/limits";
import type { Bytes } from "./peek";

export async function* decodeChunks(bytes: Bytes, encoding = "utf-8"): AsyncIterable<string> {
  const decoder = new TextDecoder(encoding);
  for await (const chunk of bytes) yield decoder.decode(chunk, { stream: true });
  yield decoder.decode();
}

/** Lines without their endings, a chunk's worth at a time. An endless line is cut just past the limit. */
export async function* splitLines(chunks: AsyncIterable<string>): AsyncIterable<string[]> {
  let open = "";
  for await (const chunk of chunks) {
    const [first = "", ...others] = chunk.split("\n");
    const lines = [open.length > LIMITS.threadBytes ? open : open + first, ...others];
    open = lines.pop() ?? "";
    yield lines.map(withoutReturn);
  }
  if (open) yield [withoutReturn(open)];
}

export async function* readLines(bytes: Bytes): AsyncIterable<string> {
  for await (const lines of splitLines(decodeChunks(bytes))) yield* lines;
}

function withoutReturn(line: string): string {
  return line.endsWith("\r") ? line.slice(0, -1) : line;
}
