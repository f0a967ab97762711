import { createHash } from "node:crypto";
import { z } from "zod";
import type { Bytes } from "../bytes/peek";
import type { SourceItem } from "../items";
import { readMbox } from "../mail/read-mbox";
import { notFound } from "../remote/download";
import { shownUrl } from "../remote/redact";
import type { Archive } from "./archive";
import { attachmentPath, fetchAttachment } from "./pipermail-attachments";
import { DOWNLOAD_BYTES, type Spool, spoolMbox } from "./spool";

const ATTACHMENTS_A_CHECKPOINT = 50;
const ALREADY_STORED = "This message is already stored.";

export const validatorsSchema = z.object({
  etag: z.string().optional(),
  lastModified: z.string().optional(),
});

export const volumeStateSchema = z.object({
  /** The text that was read to its end. A volume only grows, so the next read can begin after it. */
  read: z
    .object({ file: z.string(), validators: validatorsSchema, size: z.number(), digest: z.string() })
    .optional(),
  /** Beyond that text: the attachments whose messages are stored, so that a second try passes over them. */
  attachments: z.array(z.string()).default([]),
});
type VolumeState = z.infer<typeof volumeStateSchema>;

/**
 * The messages of one volume that `state` does not cover, from the first of `files` that exists. It keeps
 * `state` up to date, and returns whether the volume is now wholly read.
 */
export async function* readVolume(
  archive: Archive,
  files: string[],
  state: VolumeState,
  checkpoint?: () => SourceItem,
): AsyncGenerator<SourceItem, boolean> {
  for (const file of files) {
    const validators = state.read?.file === file ? state.read.validators : undefined;
    const reply = await archive.get(file, spoolMbox, { maxBytes: DOWNLOAD_BYTES, validators });
    if (reply.status === "unchanged") return true;
    if (reply.status === "missing") continue;
    const text = reply.content;
    try {
      const name = shownUrl(new URL(file, archive.base));
      const unread = text.bytes(await startOfUnread(text, state));
      if (!(yield* readMessages(archive, name, unread, state, checkpoint))) return false;
      state.read = {
        file,
        validators: reply.validators,
        size: text.size,
        digest: await digestOf(text.bytes()),
      };
      state.attachments = [];
      return true;
    } finally {
      await text.close();
    }
  }
  throw notFound();
}

async function digestOf(bytes: Bytes): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of bytes) hash.update(chunk);
  return hash.digest("base64url");
}

/** Zero if the volume was rebuilt, or was last read while a message was half written. */
async function startOfUnread(text: Spool, { read }: VolumeState): Promise<number> {
  if (!read || read.size > text.size || read.digest !== (await digestOf(text.bytes(0, read.size)))) return 0;
  return /^(?:From |$)/.test(await text.textAt(read.size)) ? read.size : 0;
}

async function* readMessages(
  archive: Archive,
  name: string,
  bytes: Bytes,
  state: VolumeState,
  checkpoint?: () => SourceItem,
): AsyncGenerator<SourceItem, boolean> {
  const stored = new Set(state.attachments);
  // The mbox reader takes one message at a time, so these belong to the item that it yields next.
  const fetched: string[] = [];
  let [unfinished, unsaved] = [0, 0];

  async function expandAttachment(url: string): Promise<Uint8Array | null> {
    const path = attachmentPath(archive, url);
    if (path && stored.has(path)) throw new Error(ALREADY_STORED);
    unfinished++;
    const content = await fetchAttachment(archive, path);
    unfinished--;
    if (path) fetched.push(path);
    return content;
  }

  for await (const item of readMbox(name, bytes, { expandAttachment })) {
    const paths = fetched.splice(0);
    archive.throwIfOver();
    if (item.type === "failure" && item.reason === ALREADY_STORED) continue;
    yield item;
    if (item.type !== "thread") continue;
    state.attachments.push(...paths);
    unsaved += paths.length;
    if (checkpoint && unsaved >= ATTACHMENTS_A_CHECKPOINT) {
      unsaved = 0;
      yield checkpoint();
    }
  }
  return unfinished === 0;
}
