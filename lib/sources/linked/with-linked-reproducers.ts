import { findReproducerLinks } from "@/lib/crash";
import { isCrashdexError } from "@/lib/model/errors";
import type { Attachment, Post, Thread } from "@/lib/model/thread";
import type { SourceItem } from "../items";
import type { RemoteOptions } from "../remote/options";
import { failure } from "../remote/redact";
import { fetchLink, LINKED_BYTES } from "./fetch-link";

const LINKS_A_THREAD = 10;
const FAULTS_UNTIL_DOWN = 3;

/** What earlier syncs fetched for a report. */
type StoredAttachments = (key: string) => Promise<Attachment[]>;

/** Adds to each post the files behind its links. A link that fails costs only itself. */
export async function* withLinkedReproducers(
  items: AsyncIterable<SourceItem>,
  options: RemoteOptions,
  stored?: StoredAttachments,
): AsyncIterable<SourceItem> {
  const faults = new Map<string, { count: number; error: unknown }>();

  async function* addTo(thread: Thread): AsyncIterable<SourceItem> {
    const seen = new Set<string>();
    let known: Attachment[] | undefined;
    let room = 2 * LINKED_BYTES;
    const posts: Post[] = [];
    for (const post of thread.posts) {
      const attachments = [...(post.attachments ?? [])];
      for (const link of findReproducerLinks(post.body)) {
        if (seen.has(link.url) || seen.size === LINKS_A_THREAD) continue;
        seen.add(link.url);
        known ??= (await stored?.(thread.key)) ?? [];
        const kept = known.filter(({ url }) => url === link.url);
        const fault = faults.get(link.kind);
        try {
          if (kept.length === 0 && fault?.count === FAULTS_UNTIL_DOWN) throw fault.error;
          const files = kept.length > 0 ? kept : await fetchLink(link, options);
          if (kept.length === 0) faults.delete(link.kind);
          attachments.push(...files.filter(({ text }) => (room -= text.length) >= 0));
        } catch (error) {
          options.signal?.throwIfAborted();
          const code = isCrashdexError(error) ? error.code : "internal";
          if (code === "unavailable" || code === "rate-limited")
            faults.set(link.kind, { count: Math.min((fault?.count ?? 0) + 1, FAULTS_UNTIL_DOWN), error });
          // A dead link and a large file are ordinary. Both stay listed as links.
          if (code !== "not-found" && code !== "too-large")
            yield failure(`${link.url} in ${thread.key}`, error);
        }
      }
      posts.push(attachments.length > 0 ? { ...post, attachments } : post);
    }
    yield { type: "thread", thread: { ...thread, posts } };
  }

  for await (const item of items) {
    if (item.type === "thread") yield* addTo(item.thread);
    else yield item;
  }
}
