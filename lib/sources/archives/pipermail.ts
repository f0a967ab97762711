import { z } from "zod";
import { CrashdexError } from "@/lib/model/errors";
import type { SourceItem } from "../items";
import { notFound, PAGE_BYTES } from "../remote/download";
import { DAY_MS } from "../remote/options";
import { failure, shownUrl } from "../remote/redact";
import type { Archive } from "./archive";
import { readVolume, validatorsSchema, volumeStateSchema } from "./pipermail-volume";
import { type Volume, volumeEnd, volumeSchema, volumesIn } from "./pipermail-volumes";

const NEWEST_ALWAYS_CHECKED = 2;
const LATE_MAIL_MS = 3 * DAY_MS;

const stateSchema = volumeStateSchema.extend({
  /** Absent until the volume is wholly read, and again from a try that does not get through. */
  checked: z.object({ at: z.number(), label: z.string() }).optional(),
  hasFailed: z.boolean().optional(),
});

const cursorSchema = z.object({
  index: z.object({ validators: validatorsSchema, volumes: z.array(volumeSchema) }).optional(),
  volumes: z.record(z.string(), stateSchema).default({}),
});
type Cursor = z.infer<typeof cursorSchema>;

/** A whole list, the newest volume first. With a cursor, only what is new or failed before. */
export async function* readPipermail(archive: Archive, saved?: unknown): AsyncIterable<SourceItem> {
  const cursor = cursorSchema.safeParse(saved).data ?? { volumes: {} };
  const checkpoint = (): SourceItem => ({ type: "checkpoint", cursor: structuredClone(cursor) });
  const since = new Date(archive.options.since ?? 0).getTime();
  const listed = await readIndex(archive, cursor);

  const mayGrow = (volume: Volume, at: number): boolean =>
    listed.indexOf(volume) < NEWEST_ALWAYS_CHECKED || (volumeEnd(volume.name) ?? 0) + LATE_MAIL_MS > at;
  const isDue = (volume: Volume): boolean => {
    const checked = cursor.volumes[volume.name]?.checked;
    return !checked || checked.label !== volume.label || mayGrow(volume, checked.at);
  };
  // What failed before goes last, so that it cannot make the archive look down before the rest is tried.
  const hasFailed = ({ name }: Volume): number => Number(cursor.volumes[name]?.hasFailed ?? false);
  const due = listed
    .filter((volume) => (volumeEnd(volume.name) ?? 0) > since && isDue(volume))
    .sort((a, b) => hasFailed(a) - hasFailed(b));

  for (const [done, volume] of due.entries()) {
    archive.options.onProgress?.({ step: `Volumes (${volume.name})`, done, total: due.length });
    const state = (cursor.volumes[volume.name] ??= { attachments: [] });
    const at = Date.now();
    // Mailman rewrites the gzipped copy only nightly.
    const files = mayGrow(volume, state.checked?.at ?? at)
      ? [`${volume.name}.txt`, volume.file]
      : [volume.file];
    delete state.checked;
    try {
      const isWhole = yield* readVolume(archive, [...new Set(files)], state, checkpoint);
      if (isWhole) state.checked = { at, label: volume.label };
    } catch (error) {
      archive.options.signal?.throwIfAborted();
      yield failure(shownUrl(new URL(volume.file, archive.base)), error);
    }
    state.hasFailed = !state.checked;
    yield checkpoint();
    archive.throwIfOver();
  }
}

async function readIndex(archive: Archive, cursor: Cursor): Promise<Volume[]> {
  const validators = cursor.index?.validators;
  const reply = await archive.get(archive.base, (page) => page.text(), { maxBytes: PAGE_BYTES, validators });
  if (reply.status === "missing") throw notFound();
  if (reply.status === "ok") {
    const volumes = volumesIn(reply.content, archive.base);
    if (volumes.length === 0)
      throw new CrashdexError("invalid-input", "This page lists no pipermail volumes.");
    cursor.index = { validators: reply.validators, volumes };
  }
  return cursor.index?.volumes ?? [];
}
