import { randomUUID } from "node:crypto";
import { open, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { Readable } from "node:stream";
import type { ReadableStream } from "node:stream/web";
import { CrashdexError } from "@/lib/model/errors";
import { gunzip, isGzip } from "../bytes/gunzip";
import { type Bytes, peek } from "../bytes/peek";
import { tooLarge } from "../remote/fetch-within";

/** For one reply, unpacked. */
export const DOWNLOAD_BYTES = 4096 * 1024 * 1024;
const CHUNK_BYTES = 64 * 1024;

export type Spool = {
  size: number;
  bytes: (start?: number, end?: number) => Bytes;
  /** The text at an offset, without the blank lines before it. */
  textAt: (start: number) => Promise<string>;
  close: () => Promise<void>;
};

/** Unpacks a reply to disk, so that the server is not kept waiting while its messages are stored. */
export async function spool(response: Response): Promise<Spool> {
  const name = path.join(tmpdir(), `crashdex-${randomUUID()}`);
  const file = await open(name, "wx+", 0o600);
  let size = 0;
  try {
    // Without a name, the file goes when the process does, however that ends.
    await rm(name);
    const body = response.body ? Readable.fromWeb(response.body as ReadableStream) : Readable.from([]);
    const { head, bytes } = await peek(body, 2);
    for await (const chunk of isGzip(head) ? gunzip(bytes) : bytes) {
      size += chunk.length;
      if (size > DOWNLOAD_BYTES) throw tooLarge(DOWNLOAD_BYTES);
      await file.appendFile(chunk);
    }
  } catch (error) {
    await file.close();
    throw error;
  }

  async function chunkAt(start: number, end: number): Promise<Buffer> {
    const { buffer, bytesRead } = await file.read(Buffer.alloc(Math.min(CHUNK_BYTES, end - start)), {
      position: start,
    });
    return buffer.subarray(0, bytesRead);
  }
  return {
    size,
    async *bytes(start = 0, end = size) {
      for (let at = start; at < end; at += CHUNK_BYTES) yield await chunkAt(at, end);
    },
    textAt: async (start) => (await chunkAt(start, size)).toString("latin1").trimStart(),
    close: () => file.close(),
  };
}

/** A sign-in form or a robot check comes with status 200, and must not pass for a month without mail. */
export async function spoolMbox(response: Response): Promise<Spool> {
  const spooled = await spool(response);
  const start = await spooled.textAt(0);
  if (start === "" || start.startsWith("From ")) return spooled;
  await spooled.close();
  const sent = start.startsWith("<")
    ? "a web page, perhaps a sign-in form or a check for robots"
    : "something else";
  throw new CrashdexError("invalid-input", `Expected mail, but the server sent ${sent}.`);
}
