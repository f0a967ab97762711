import { finished } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import { CrashdexError, messageOf } from "@/lib/model/errors";
import type { Bytes } from "./peek";

/** Deflate expands at most a thousandfold, so this bounds what one step holds in memory. */
const STEP_BYTES = 16 * 1024;

export function isGzip(head: Uint8Array): boolean {
  return head[0] === 0x1f && head[1] === 0x8b;
}

/** Not a pipeline, since a failing one discards the good data that it has buffered. */
export async function* gunzip(bytes: Bytes): Bytes {
  const inflated: Buffer[] = [];
  const stream = createGunzip({ chunkSize: 64 * 1024 }).on("data", (chunk: Buffer) => inflated.push(chunk));
  let wake = (): void => undefined;
  const ended = finished(stream)
    .then(() => null, messageOf)
    .finally(() => wake());
  const write = (chunk: Uint8Array): Promise<void> =>
    new Promise((resolve) => {
      wake = resolve;
      stream.write(chunk, () => resolve());
    });

  try {
    for await (const chunk of bytes) {
      for (let at = 0; at < chunk.length && !stream.destroyed; at += STEP_BYTES) {
        await write(chunk.subarray(at, at + STEP_BYTES));
        yield* inflated.splice(0);
      }
      if (stream.destroyed) break;
    }
    stream.end();
    const problem = await ended;
    yield* inflated;
    if (problem !== null) {
      throw new CrashdexError("invalid-input", `The gzip data is cut short or damaged (${problem}).`);
    }
  } finally {
    stream.destroy();
  }
}
