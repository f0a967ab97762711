import { beforeAll, expect, test } from "vitest";
import type { SearchRequest } from "@/lib/contract/search";
import { SEARCH_LIMITS } from "@/lib/contract/search-limits";
import { GROUP_SORTS, ORDERS } from "@/lib/contract/sorts";
import { useTestDatabase } from "@/lib/db/testing/database";
import { crashLog } from "@/lib/ingest/testing/crash-log";
import { importThreads } from "@/lib/ingest/testing/import-threads";
import { thread } from "@/lib/sources/testing/threads";
import { exportReports } from "../export-reports";
import { listGroups } from "../list-groups";
import { searchReports } from "../search-reports";

// Small limits, so that a hundred reports meet every one of them.
beforeAll(() => {
  const real = { ...SEARCH_LIMITS };
  Object.assign(SEARCH_LIMITS, { counted: 10, checkedReports: 12, groupedMatches: 30, largestPage: 7 });
  return () => void Object.assign(SEARCH_LIMITS, real);
});

const { db } = useTestDatabase({ keepRows: true });

const NUMBERS = Array.from({ length: 100 }, (_, index) => index + 1);
const dayOf = (n: number) =>
  n % 4 === 0 ? null : `2024-01-${String(1 + (n % 9)).padStart(2, "0")}T00:00:00Z`;
const byDay = (a: number, b: number) => (dayOf(a) ?? "").localeCompare(dayOf(b) ?? "") || a - b;
const newest = (numbers: number[]) => numbers.toSorted(byDay).reverse();
const numberOf = ({ key }: { key: string }) => Number(key.split("#")[1]);

beforeAll(() =>
  importThreads(
    db,
    ...NUMBERS.map((n) =>
      thread({
        key: `example/compiler#${n}`,
        title: n % 10 === 0 ? "alpha" : "other",
        body: `${n % 30 === 0 ? "alpha beta" : "beta alpha"} ${n > 80 ? "late" : ""}\n${crashLog(`Bug${n % 24}`)}`,
        createdAt: n % 24 === 0 ? null : dayOf(n),
      }),
    ),
  ),
);

type Turn = (
  cursor?: string,
) => Promise<{ rows: number[]; rowsBefore: number; next: string | null; previous: string | null }>;

/** Reads to the last page and back again, which must give the same rows. */
async function readBothWays(turn: Turn) {
  let page = await turn();
  const forward = [...page.rows];
  while (page.next) {
    expect((page = await turn(page.next)).rowsBefore).toBe(forward.length);
    forward.push(...page.rows);
  }
  const backward = [...page.rows];
  while (page.previous) {
    backward.unshift(...(page = await turn(page.previous)).rows);
    expect(page.rowsBefore).toBe(forward.length - backward.length);
  }
  expect(backward).toEqual(forward);
  return forward;
}

const dated = NUMBERS.filter(dayOf);
const undated = NUMBERS.filter((n) => !dayOf(n));

test.each<[Partial<SearchRequest>, number[]]>([
  [{ limit: 30 }, newest(NUMBERS)],
  [{ sort: "created", order: "asc", limit: 25 }, [...dated.toSorted(byDay), ...undated]],
  [
    { q: "alpha", limit: 15 },
    [...newest(NUMBERS.filter((n) => n % 10 === 0)), ...newest(NUMBERS.filter((n) => n % 10))],
  ],
  [{ q: "late", sort: "key", order: "asc", limit: 4 }, NUMBERS.slice(80)],
  [{ q: '"alpha beta"', sort: "key", limit: 2 }, [90, 60, 30]],
  [
    { q: '-"alpha beta" late', sort: "key", order: "asc", limit: 5 },
    NUMBERS.slice(80).filter((n) => n !== 90),
  ],
])("pages and the export give every match once: %j", async (request, expected) => {
  const paged = await readBothWays(async (cursor) => {
    const result = await searchReports(db, { ...request, cursor });
    return { ...result, rows: result.reports.map(numberOf) };
  });
  const exported: number[] = [];
  for await (const reports of await exportReports(db, { q: "", ...request }))
    exported.push(...reports.map(numberOf));
  expect({ paged, exported }).toEqual({ paged: expected, exported: expected });
});

test("filters alone are counted exactly, past every limit", async () => {
  expect(await searchReports(db, { q: "created:2024", limit: 5, withFacets: true })).toMatchObject({
    total: dated.length,
    totalIsCapped: false,
    facets: { tool: [{ value: "opt", count: dated.length }] },
  });
  expect(await listGroups(db, { q: "tool:opt", limit: 5 })).toMatchObject({
    total: 24,
    totalIsCapped: false,
  });
});

test("each limit that is met is told", async () => {
  expect(await searchReports(db, { q: "title:alpha", limit: 5 })).toMatchObject({
    total: 10,
    totalIsCapped: false,
  });
  expect(await searchReports(db, { q: "beta", limit: 5 })).toMatchObject({ total: 10, totalIsCapped: true });
  expect(await searchReports(db, { q: '"alpha beta"' })).toMatchObject({
    totalIsCapped: true,
    next: expect.any(String) as string,
    notes: [expect.stringContaining("more matches")],
  });
  expect((await listGroups(db, { q: "beta" })).notes).toEqual([expect.stringContaining("may be missing")]);
});

test.each(GROUP_SORTS.flatMap((sort) => ORDERS.map((order) => ({ sort, order }))))(
  "pages give every group once: %j",
  async (ordering) => {
    const paged = await readBothWays(async (cursor) => {
      const list = await listGroups(db, { ...ordering, cursor, limit: 7 });
      return { ...list, rows: list.groups.map(numberOf) };
    });
    expect(paged).toEqual((await listGroups(db, ordering)).groups.map(numberOf));
    expect(paged.toSorted((a, b) => a - b)).toEqual(NUMBERS.slice(0, 24));
  },
);

test("a cursor from another order, or from nowhere, is refused", async () => {
  const { next } = await searchReports(db, { limit: 1 });
  await expect(searchReports(db, { sort: "title", cursor: next ?? "" })).rejects.toThrow("first page");
  await expect(searchReports(db, { cursor: "nonsense" })).rejects.toThrow("first page");
});
