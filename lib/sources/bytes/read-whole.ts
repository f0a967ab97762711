import { CrashdexError } from "@/lib/model/errors";
import { LIMITS, megabytes } from "@/lib/model/limits";
import { decodeText, plainLineEndings } from "../decode-text";
import type { Bytes } from "./peek";

export const TOO_LARGE = `Over the ${megabytes(LIMITS.threadBytes)} limit for one mail or issue thread.`;

/** All of a stream that holds one report. Stops reading at the limit. */
export async function readWhole(bytes: Bytes): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of bytes) {
    length += chunk.length;
    if (length > LIMITS.threadBytes) throw new CrashdexError("too-large", TOO_LARGE);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export async function readWholeText(bytes: Bytes): Promise<string> {
  return plainLineEndings(decodeText(await readWhole(bytes)));
}
