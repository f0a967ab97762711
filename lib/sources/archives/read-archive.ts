import { Readable } from "node:stream";
import { LIMITS } from "@/lib/model/limits";
import type { SourceItem } from "../items";
import { readPipermailPage } from "../mail/read-pipermail-page";
import { notFound, readBytes } from "../remote/download";
import type { RemoteOptions } from "../remote/options";
import { type Archive, openArchive } from "./archive";
import { readHyperkitty, readHyperkittyExport } from "./hyperkitty";
import { readPipermail } from "./pipermail";
import { attachmentPath, fetchAttachment } from "./pipermail-attachments";
import { readVolume } from "./pipermail-volume";
import { readPublicInbox, readPublicInboxThread } from "./public-inbox";
import type { ArchiveKind, ArchiveAddress } from "./recognize";

const LIST_READERS: Record<ArchiveKind, (archive: Archive, cursor?: unknown) => AsyncIterable<SourceItem>> = {
  pipermail: readPipermail,
  hyperkitty: readHyperkitty,
  "public-inbox": readPublicInbox,
};

/** A list or a part of one. `cursor` is a checkpoint that an earlier read of the whole list yielded. */
export function readArchive(
  { kind, base, part }: ArchiveAddress,
  options: RemoteOptions,
  cursor?: unknown,
): AsyncIterable<SourceItem> {
  const archive = openArchive(base, options);
  switch (part?.type) {
    case undefined:
      return LIST_READERS[kind](archive, cursor);
    case "volume":
      return readVolume(archive, part.files, { attachments: [] });
    case "page":
      return readMessagePage(archive, part.path);
    case "export":
      return readHyperkittyExport(archive, part.filter);
    case "thread":
      return readPublicInboxThread(archive, part.messageId);
  }
}

async function* readMessagePage(archive: Archive, path: string): AsyncIterable<SourceItem> {
  const reply = await archive.get(path, readBytes, { maxBytes: LIMITS.threadBytes });
  if (reply.status !== "ok") throw notFound();
  yield* readPipermailPage(new URL(path, archive.base).href, Readable.from([reply.content]), {
    expandAttachment: (url) => fetchAttachment(archive, attachmentPath(archive, url)),
  });
}
