import { createHash } from "node:crypto";
import type { SourceItem } from "../items";
import { notFound, readBytes } from "../remote/download";
import type { Archive } from "./archive";
import { type Period, readByPeriod } from "./periods";
import { readExport } from "./read-export";

const FEED_BYTES = 50 * 1024 * 1024;

/** public-inbox has a page for each message id. */
async function* withAddresses(
  { base }: Archive,
  items: AsyncIterable<SourceItem>,
): AsyncIterable<SourceItem> {
  for await (const item of items) {
    if (item.type === "thread" && item.thread.part && item.thread.key.startsWith("mail:")) {
      const url = `${base.href}${encodeURIComponent(item.thread.part.id.toWellFormed()).replaceAll("%40", "@")}/`;
      yield {
        ...item,
        thread: { ...item.thread, url, posts: item.thread.posts.map((post) => ({ ...post, url })) },
      };
    } else yield item;
  }
}

async function* readAll(archive: Archive, address: string): AsyncIterable<SourceItem> {
  if (!(yield* readExport(archive, address))) throw notFound();
}

/** A search's results come as an mbox only by POST, and a search that finds nothing answers 404. */
function readPeriod(archive: Archive, { start, end }: Period): AsyncIterable<SourceItem> {
  if (start === null) return withAddresses(archive, readAll(archive, "all.mbox.gz"));
  const query = new URLSearchParams({ q: `d:${start}..${end ?? ""}`.replaceAll("-", ""), x: "m" });
  return withAddresses(archive, readExport(archive, `?${query}`, "post"));
}

/** The feed of the latest messages. It also tells a list that is gone from one with no new mail. */
async function feedDigest(archive: Archive): Promise<string> {
  const reply = await archive.get("new.atom", readBytes, { maxBytes: FEED_BYTES });
  if (reply.status !== "ok") throw notFound();
  return createHash("sha256").update(reply.content).digest("base64url");
}

export function readPublicInbox(archive: Archive, cursor?: unknown): AsyncIterable<SourceItem> {
  const site = { read: readPeriod.bind(null, archive), mark: () => feedDigest(archive) };
  return readByPeriod(archive, site, cursor);
}

/** `messageId` is escaped, as in the address of its page. */
export function readPublicInboxThread(archive: Archive, messageId: string): AsyncIterable<SourceItem> {
  return withAddresses(archive, readAll(archive, `./${messageId}/t.mbox.gz`));
}
