import { createHash } from "node:crypto";
import { parseStorable } from "@/lib/db/storable";
import { CrashdexError } from "@/lib/model/errors";
import { LIMITS, megabytes } from "@/lib/model/limits";
import type { Thread } from "@/lib/model/thread";

/** A row of the Copy table, without the slug that it is filed under. */
export type Copy = { origin: string; part: string; content: string; digest: string; changedAt: Date | null };

/** A copy on its way in, with the thread that its content reads as. */
export type IncomingCopy = Copy & { thread: Thread };

/** The stored text is exact. What is read from it is mended, so that nothing derived can fail to store. */
export function readCopy(content: string): Thread {
  return parseStorable(content) as Thread;
}

export function toCopy(given: Thread): IncomingCopy {
  const content = JSON.stringify(given);
  const thread = readCopy(content);
  return {
    thread,
    origin: thread.origin,
    part: thread.part?.id ?? "",
    content,
    digest: createHash("sha256").update(content).digest("base64url"),
    changedAt: thread.updatedAt ? new Date(thread.updatedAt) : null,
  };
}

export function refuseOversized(thread: Thread): void {
  const texts = thread.posts.flatMap((post) => [
    post.body,
    ...(post.attachments ?? []).map(({ text }) => text),
  ]);
  if (texts.reduce((bytes, text) => bytes + Buffer.byteLength(text), 0) <= LIMITS.threadBytes) return;
  throw new CrashdexError("too-large", `The thread is over the limit of ${megabytes(LIMITS.threadBytes)}.`);
}
