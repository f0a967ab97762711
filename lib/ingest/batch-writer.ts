import { setImmediate as nextTurn } from "node:timers/promises";
import type { Database } from "@/lib/db/client";
import { explainOutage } from "@/lib/db/outage";
import { tidyTables } from "@/lib/db/tidy";
import { writeLocked } from "@/lib/db/write-locked";
import type { Commit } from "@/lib/model/commit";
import { messageOf } from "@/lib/model/errors";
import type { IncomingCopy } from "@/lib/store/copy";
import { deriveInWorker } from "./derive-report";
import { deriveUnread } from "./derive-unread";
import { storeCommits } from "./history/store-commits";
import { settle } from "./settle";
import { type PreparedCopy, storeCopies } from "./store-copies";
import { mergeSearchEntries } from "./store-search-entries";
import type { Tally } from "./tally";

// Small enough that readers of the embedded database do not notice a transaction.
const BATCH = { copies: 60, characters: 1_000_000, commits: 500 };
// Enough to keep reading while the writer settles or vacuums.
const BATCHES_AHEAD = 6;
const MERGE_EVERY_COPIES = 3 * BATCH.copies;
const SETTLE_EVERY_MS = 5_000;

/** Writes one batch while the next are read and analyzed. */
export class BatchWriter {
  private copies: Promise<PreparedCopy[]>[] = [];
  private commits: Commit[] = [];
  private characters = 0;
  /** The writes that have not succeeded yet, oldest first. Each waits for the one before it. */
  private readonly writes = new Set<Promise<void>>();
  private unmerged = 0;
  private settleAt = Date.now() + SETTLE_EVERY_MS;

  constructor(
    private readonly db: Database,
    private readonly tally: Tally,
    private readonly onWritten: () => void,
  ) {}

  async addCopy(copy: IncomingCopy): Promise<void> {
    this.copies.push(this.prepare(copy));
    this.characters += copy.content.length;
    if (this.copies.length >= BATCH.copies || this.characters >= BATCH.characters) await this.startBatch();
    // A source that is all in memory would otherwise starve the writer.
    await nextTurn();
  }

  async addCommit(commit: Commit): Promise<void> {
    if (this.commits.push(commit) >= BATCH.commits) await this.startBatch();
  }

  /** Returns when everything added is stored, linked and grouped. */
  async flush(): Promise<void> {
    await this.startBatch();
    await Promise.all(this.writes);
    await this.settle();
    if (this.unmerged > 0) await this.merge();
  }

  /** Empty for a copy that cannot be read, which is counted as a failure. */
  private async prepare(copy: IncomingCopy): Promise<PreparedCopy[]> {
    try {
      return [copy.thread.part ? copy : { ...copy, derived: await deriveInWorker(copy.thread) }];
    } catch (error) {
      this.tally.addFailure(copy.thread.key, messageOf(error));
      return [];
    }
  }

  private async startBatch(): Promise<void> {
    const [copies, commits] = [this.copies.splice(0), this.commits.splice(0)];
    const write = Promise.all(this.writes).then(async () =>
      this.write((await Promise.all(copies)).flat(), commits),
    );
    this.writes.add(write);
    // One that fails stays, so the next wait on it throws what it threw.
    write.then(
      () => this.writes.delete(write),
      () => undefined,
    );
    // A batch with one huge thread takes the room of several.
    const ahead = this.characters > 2 * BATCH.characters ? 1 : BATCHES_AHEAD;
    this.characters = 0;
    await Promise.all([...this.writes].slice(0, -ahead));
  }

  private async write(copies: PreparedCopy[], commits: Commit[]): Promise<void> {
    if (copies.length > 0) await this.writeCopies(copies);
    if ((this.unmerged += copies.length) >= MERGE_EVERY_COPIES) await this.merge();
    if (commits.length > 0) this.tally.addCommits(await storeCommits(this.db, commits));
    if (Date.now() > this.settleAt) await this.settle();
    this.onWritten();
  }

  /** A batch that fails is halved until the copy at fault stands alone. */
  private async writeCopies(copies: PreparedCopy[]): Promise<void> {
    try {
      this.tally.addBatch(await writeLocked(this.db, (tx) => storeCopies(tx, copies)));
    } catch (error) {
      if (explainOutage(error)) throw error;
      const [first, second] = copies;
      if (first && !second) return this.tally.addFailure(first.thread.key, messageOf(error).trim());
      await this.writeCopies(copies.slice(0, copies.length >> 1));
      await this.writeCopies(copies.slice(copies.length >> 1));
    }
  }

  private async merge(): Promise<void> {
    await mergeSearchEntries(this.db);
    this.unmerged = 0;
  }

  private async settle(): Promise<void> {
    await deriveUnread(this.db, { onSetAside: (slug, problem) => this.tally.setAside(slug, problem) });
    await tidyTables(this.db);
    const startedAt = Date.now();
    await settle(this.db);
    // Very large groups take long however few reports are new, so they are settled less often.
    this.settleAt = Date.now() + Math.max(SETTLE_EVERY_MS, 3 * (Date.now() - startedAt));
  }
}
