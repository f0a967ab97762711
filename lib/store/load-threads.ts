import type { Reader } from "@/lib/db/client";
import { groupBy } from "@/lib/model/group-by";
import type { Thread } from "@/lib/model/thread";
import { readCopy } from "./copy";
import { mergeCopies } from "./merge-copies";

/** Each slug's copies as one thread. A slug with no copy is left out. */
export async function loadThreads(reader: Reader, slugs: string[]): Promise<Map<string, Thread>> {
  const threads = new Map<string, Thread>();
  if (slugs.length === 0) return threads;
  const rows = await reader.$queryRaw<{ slug: string; content: string }[]>`
    SELECT slug, content FROM "Copy" WHERE slug = ANY(${slugs}::text[])`;
  for (const [slug, copies] of groupBy(rows, (row) => row.slug)) {
    const thread = mergeCopies(
      slug,
      copies.map(({ content }) => readCopy(content)),
    );
    if (thread) threads.set(slug, thread);
  }
  return threads;
}
