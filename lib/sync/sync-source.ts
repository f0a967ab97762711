import { type Database, Prisma } from "@/lib/db/client";
import { storable } from "@/lib/db/storable";
import { importItems } from "@/lib/ingest/import-items";
import { messageOf } from "@/lib/model/errors";
import { definitionOf, type SyncRun, syncRunSchema } from "@/lib/sources/definition";
import { nameOf } from "@/lib/sources/describe-source";
import { redact } from "@/lib/sources/remote/redact";
import { takeLease } from "@/lib/store/source-lease";
import { estimateTimeLeft } from "./estimate-time-left";
import { mirrorFolder } from "./mirror";
import { readSource } from "./read-source";

const HEARTBEAT_MS = 2_000;
const FAILURES_KEPT = 50;
const MESSAGE_LENGTH = 500;

/** `busy`: another process has the source. `interrupted`: stopped, or the source was removed or changed. */
export type SyncResult = SyncRun & { outcome: "synced" | "failed" | "interrupted" | "busy" };

type SyncOptions = {
  /** Forget how far the source was read, and read all of it again. */
  full?: boolean;
  signal?: AbortSignal;
  onProgress?: (run: SyncRun) => void;
  onWait?: (message: string | null) => void;
};

/** Fetches what changed in one source. The cursor advances only after a batch is saved, so a sync may be killed anywhere. */
export async function syncSource(db: Database, id: number, options: SyncOptions = {}): Promise<SyncResult> {
  const run = syncRunSchema.parse({});
  const lease = await takeLease(db, id);
  if (!lease) return { ...run, outcome: "busy" };
  const { source } = lease;

  const leaseLost = new AbortController();
  const signal = AbortSignal.any([leaseLost.signal, ...(options.signal ? [options.signal] : [])]);
  const state = (): Prisma.SourceUpdateManyMutationInput => ({
    run: { ...run, failures: run.failures.slice(0, FAILURES_KEPT) },
    totalAdded: source.totalAdded + run.added,
  });
  const save = async (changes: Prisma.SourceUpdateManyMutationInput = {}): Promise<void> => {
    if (!(await lease.renew({ ...state(), ...changes }))) leaseLost.abort();
  };
  const update = (changes: Partial<SyncRun>): void => {
    Object.assign(run, changes);
    options.onProgress?.(run);
  };
  // Anyone can read what is stored here, on the Sources page.
  const publishable = (text: string): string =>
    storable(
      redact(text)
        .replaceAll(mirrorFolder(source.location), nameOf(source))
        .replaceAll(source.location, nameOf(source))
        .slice(0, MESSAGE_LENGTH),
    );
  const timeLeft = estimateTimeLeft();
  // A beat that fails is not fatal: the import meets the same fault, and reports it.
  const heartbeat = setInterval(() => void save().catch(() => undefined), HEARTBEAT_MS);

  try {
    const fresh = options.full ? { cursor: Prisma.DbNull } : {};
    await save({ startedAt: new Date(), endedAt: null, isRequested: false, ...fresh });
    const items = readSource(db, definitionOf(source), options.full ? null : source.cursor, {
      signal,
      onProgress: (progress) => update({ progress: { ...progress, secondsLeft: timeLeft(progress) } }),
      onWait: (waiting) => {
        update({ waiting });
        options.onWait?.(waiting);
      },
    });
    const { failures, ...counts } = await importItems(db, endOnError(items, run), {
      signal,
      onProgress: ({ added, updated, unchanged, failed }) => update({ added, updated, unchanged, failed }),
      onCheckpoint: (cursor) => save({ cursor: cursor as Prisma.InputJsonValue }),
    });
    Object.assign(run, counts);
    // A history is a single item, so its failure is the whole sync's.
    if (source.kind === "git") run.error ??= failures.pop()?.reason ?? null;
    run.failures = failures.map(({ name, reason }) => ({
      name: publishable(name),
      reason: publishable(reason),
    }));
  } catch (error) {
    run.error = messageOf(error);
  } finally {
    clearInterval(heartbeat);
  }

  run.waiting = null;
  run.error = signal.aborted || run.error === null ? null : publishable(run.error);
  const outcome = signal.aborted ? "interrupted" : run.error === null ? "synced" : "failed";
  if (outcome === "synced") run.progress = null;
  const now = new Date();
  const ending = { synced: { endedAt: now, syncedAt: now }, failed: { endedAt: now }, interrupted: {} };
  await lease.release({ ...state(), ...ending[outcome] });
  return { ...run, outcome };
}

/** Ends the items where the reader fails, so that the counts and failures until then are still told. */
async function* endOnError<Item>(items: AsyncIterable<Item>, run: SyncRun): AsyncIterable<Item> {
  try {
    yield* items;
  } catch (error) {
    run.error = messageOf(error);
  }
}
