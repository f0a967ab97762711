import type { Database } from "@/lib/db/client";
import { explainOutage } from "@/lib/db/outage";
import { writeLocked } from "@/lib/db/write-locked";
import { messageOf } from "@/lib/model/errors";
import type { Thread } from "@/lib/model/thread";
import type { SourceItem } from "@/lib/sources/items";
import { type IncomingCopy, refuseOversized, toCopy } from "@/lib/store/copy";
import { resolveSlug } from "@/lib/store/resolve-slugs";
import { BatchWriter } from "./batch-writer";
import { importClone } from "./history/import-clone";
import { removeReports } from "./remove-reports";
import { type ImportCounts, type ImportSummary, Tally } from "./tally";

export type { ImportCounts, ImportSummary };

export type ImportOptions = {
  onProgress?: (counts: ImportCounts) => void;
  onCheckpoint?: (cursor: unknown) => Promise<void>;
  signal?: AbortSignal;
};

function prepare(thread: Thread): IncomingCopy {
  refuseOversized(thread);
  return toCopy(thread);
}

/** Stores what a source yields. A bad item is counted and named; only a lost database ends the import. */
export async function importItems(
  db: Database,
  items: AsyncIterable<SourceItem> | Iterable<SourceItem>,
  { onProgress, onCheckpoint, signal }: ImportOptions = {},
): Promise<ImportSummary> {
  const tally = new Tally();
  const { summary } = tally;
  const writer = new BatchWriter(db, tally, () => onProgress?.(summary));

  async function attempt<T>(name: string, work: () => T | Promise<T>): Promise<T | undefined> {
    try {
      return await work();
    } catch (error) {
      if (explainOutage(error) || signal?.aborted) throw error;
      tally.addFailure(name, messageOf(error));
    }
  }

  async function take(item: SourceItem): Promise<void> {
    switch (item.type) {
      case "thread": {
        const copy = await attempt(item.thread.key, () => prepare(item.thread));
        return copy && writer.addCopy(copy);
      }
      case "commit":
        return writer.addCommit(item.commit);
      case "clone": {
        await writer.flush();
        const onCommits = (commits: number): void =>
          onProgress?.({ ...summary, added: summary.added + commits });
        const counts = await attempt(item.path, () =>
          importClone(db, item, { signal, onProgress: onCommits }),
        );
        return counts && tally.addCommits(counts);
      }
      case "gone": {
        await writer.flush();
        const slug = await resolveSlug(db, item.key);
        if (await writeLocked(db, (tx) => removeReports(tx, [slug]))) tally.addReport(slug, "updated");
        return;
      }
      case "failure":
        return tally.addFailure(item.name, item.reason);
      case "checkpoint":
        if (!onCheckpoint) return;
        await writer.flush();
        return onCheckpoint(item.cursor);
    }
  }

  try {
    for await (const item of items) {
      signal?.throwIfAborted();
      await take(item);
    }
  } finally {
    // Even when the source breaks off, what it gave is kept.
    await writer.flush();
  }
  return summary;
}
