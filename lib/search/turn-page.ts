import type { Order } from "@/lib/contract/sorts";
import { badCursor, type Cursor, type Position } from "./cursor";

export type Sorted = { value: string; key: string };

/** The next rows in order. `isLast` says that none follow; otherwise there is at least one. */
export type Segment<Row> = (
  after: Sorted | null,
  order: Order,
  wanted: number,
) => Promise<{ rows: Row[]; isLast: boolean }>;

/** Whether each row belongs, for as many of the first rows as the request can still afford. */
export type Sieve<Row> = (rows: Row[]) => Promise<boolean[]>;

export type Page<Row> = {
  rows: Row[];
  /** How many rows the earlier pages had. */
  rowsBefore: number;
  next: Cursor | null;
  previous: Cursor | null;
  /** The sieve gave out before the page was full. The next page goes on from there. */
  isCutShort: boolean;
};

export type Paging<Row> = { segments: Segment<Row>[]; order: Order; cursor: Cursor | null; limit: number };

type Placed<Row> = { row: Row; position: Position };

async function* batchesOf<Row extends Sorted>(
  { segments, order, cursor }: Paging<Row>,
  wanted: number,
): AsyncGenerator<Placed<Row>[]> {
  if (cursor && cursor.segment >= segments.length) throw badCursor();
  const direction = cursor?.backward ? (order === "asc" ? "desc" : "asc") : order;
  let after: Sorted | null = cursor;
  let index = cursor?.segment ?? 0;
  for (let segment = segments[index]; segment; segment = segments[index]) {
    const { rows, isLast } = await segment(after, direction, wanted);
    yield rows.map((row) => ({ row, position: { segment: index, value: row.value, key: row.key } }));
    after = isLast ? null : (rows.at(-1) ?? null);
    if (isLast) index += cursor?.backward ? -1 : 1;
  }
}

/** One keyset page of the segments, taken one after another. */
export async function turnPage<Row extends Sorted>(
  paging: Paging<Row>,
  sieve?: { sift: Sieve<Row>; batch: number },
): Promise<Page<Row>> {
  const { cursor, limit } = paging;
  const kept: Placed<Row>[] = [];
  let reached: Position | null = cursor;
  let isCutShort = false;
  for await (const batch of batchesOf(paging, Math.max(limit + 1, sieve?.batch ?? 0))) {
    for (
      let start = 0;
      start < batch.length && kept.length <= limit && !isCutShort;
      start += 2 * limit + 50
    ) {
      const part = batch.slice(start, start + 2 * limit + 50);
      const verdicts = sieve ? await sieve.sift(part.map(({ row }) => row)) : part.map(() => true);
      kept.push(...part.filter((_, index) => verdicts[index]));
      reached = part[verdicts.length - 1]?.position ?? reached;
      isCutShort = verdicts.length < part.length && kept.length <= limit;
    }
    if (kept.length > limit || isCutShort) break;
  }
  const backward = cursor?.backward ?? false;
  const shown = kept.slice(0, limit);
  const far = isCutShort ? reached : kept.length > limit ? shown.at(-1)?.position : null;
  const near = cursor && (shown[0]?.position ?? reached);
  const [previous, next] = backward ? [far, near] : [near, far];
  const rowsBefore = previous ? Math.max(0, (cursor?.rowsBefore ?? 0) - (backward ? shown.length : 0)) : 0;
  return {
    rows: (backward ? shown.toReversed() : shown).map(({ row }) => row),
    rowsBefore,
    next: next ? { ...next, backward: false, rowsBefore: rowsBefore + shown.length } : null,
    previous: previous ? { ...previous, backward: true, rowsBefore } : null,
    isCutShort: isCutShort && shown.length < limit,
  };
}
