import { z } from "zod";
import type { SourceItem } from "../items";
import { DAY_MS } from "../remote/options";
import { failure, shownUrl } from "../remote/redact";
import type { Archive } from "./archive";

// Archives file mail under the sender's date, and moderators let some through days later.
const OVERLAP_MS = 3 * DAY_MS;

/** Days as YYYY-MM-DD. The end is not included, and null is open. */
const periodSchema = z.object({ start: z.string().nullable(), end: z.string().nullable() });
export type Period = z.infer<typeof periodSchema>;

const cursorSchema = z.object({
  /** All mail dated before this day is stored, or lies in a pending period. */
  through: z.string(),
  pending: z.array(periodSchema),
  /** How the list looked when its latest period was read. */
  mark: z.string().nullable(),
});

/** An archive that exports whichever days are asked for. */
type DatedArchive = {
  read: (period: Period) => AsyncIterable<SourceItem>;
  /** The first day with mail, where the site tells. */
  firstDay?: () => Promise<string | null>;
  /** Something cheap that changes whenever mail arrives. */
  mark?: () => Promise<string | null>;
};

const dayOf = (time: Date | string | number): string => new Date(time).toISOString().slice(0, 10);

/** Calendar months from `start` up to `end`, the newest first. */
function monthsBetween(start: string, end: string): Period[] {
  const periods: Period[] = [];
  for (let from = start; from < end;) {
    const date = new Date(from);
    const next = dayOf(Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + 1));
    periods.unshift({ start: from, end: next < end ? next : end });
    from = next;
  }
  return periods;
}

async function firstCursor(
  { options }: Archive,
  site: DatedArchive,
  recent: string,
): Promise<z.infer<typeof cursorSchema>> {
  const first = (await site.firstDay?.()) ?? null;
  if (!options.since) {
    const pending = first ? monthsBetween(first, recent) : [];
    // The oldest period is left open, for whatever the site's own list of months leaves out.
    return {
      through: recent,
      pending: [...pending.slice(0, -1), { start: null, end: pending.at(-1)?.end ?? recent }],
      mark: null,
    };
  }
  const since = dayOf(options.since);
  return {
    through: since > recent ? since : recent,
    pending: monthsBetween(first && first > since ? first : since, recent),
    mark: null,
  };
}

/** The latest days first, then each month that is still to be read or failed before. */
export async function* readByPeriod(
  archive: Archive,
  site: DatedArchive,
  saved?: unknown,
): AsyncIterable<SourceItem> {
  const recent = dayOf(Date.now() - OVERLAP_MS);
  const cursor = cursorSchema.safeParse(saved).data ?? (await firstCursor(archive, site, recent));
  const checkpoint = (): SourceItem => ({ type: "checkpoint", cursor: structuredClone(cursor) });
  const periods = [...cursor.pending];

  const mark = (await site.mark?.()) ?? null;
  if (mark === null || mark !== cursor.mark) {
    yield* site.read({ start: cursor.through, end: null });
    cursor.mark = mark;
  }
  if (recent > cursor.through) cursor.through = recent;
  yield checkpoint();

  for (const [done, period] of periods.entries()) {
    const name = period.start === null ? `before ${period.end}` : period.start.slice(0, 7);
    archive.options.onProgress?.({ step: `Months (${name})`, done, total: periods.length });
    const others = cursor.pending.filter((other) => other !== period);
    try {
      yield* site.read(period);
      cursor.pending = others;
    } catch (error) {
      archive.options.signal?.throwIfAborted();
      yield failure(`${shownUrl(archive.base)}, ${name}`, error);
      cursor.pending = [...others, period];
    }
    yield checkpoint();
    archive.throwIfOver();
  }
}
