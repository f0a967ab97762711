import fc from "fast-check";
import { expect, test } from "vitest";
import type { Thread } from "@/lib/model/thread";
import { readOne } from "@/lib/sources/testing/read-text";
import { thread } from "@/lib/sources/testing/threads";
import { combineThreads, copiesToWrite } from "./combine-copies";
import { toCopy } from "./copy";
import { mergeCopies } from "./merge-copies";

const url = "https://github.com/example/compiler/issues/1";
const day = (n: number) => `2024-01-0${n}T00:00:00Z`;
const fieldsOn = (n: number) => ({
  title: `Title ${n}`,
  body: `Body ${n}`,
  author: { login: `author${n}` },
  state: "CLOSED",
  stateReason: "COMPLETED",
  closedAt: day(n),
  createdAt: day(1),
  labels: [{ name: `label${n}` }],
  milestone: { title: `${n}.0` },
  comments: [{ body: `Comment ${n}` }],
  closedByPullRequestsReferences: [{ url: `https://github.com/example/compiler/pull/${n}` }],
});
const fromGh = (fields: object) => readOne(JSON.stringify({ url, ...fields }));
const filed = (copy: Thread) => ({ ...toCopy(copy), slug: copy.key });
const full = await fromGh({ ...fieldsOn(2), updatedAt: day(2) });

test("a list of titles and states changes those, and keeps all else", async () => {
  const combined = combineThreads(full, await fromGh({ title: "Renamed", state: "OPEN" }));
  expect(combined).toEqual({ ...full, title: "Renamed", state: "open", stateReason: null, closedAt: null });
});

test("a partial copy with nothing new leaves the stored text as it is", async () => {
  const partial = filed(await fromGh({ title: "Title 2", state: "CLOSED" }));
  expect(copiesToWrite([partial], [filed(full)])).toEqual([]);
});

test("where a batch ends makes no difference", async () => {
  const copies = [full, await fromGh({ title: "Renamed" }), await fromGh({ body: "Edited" })].map(filed);
  for (const end of [0, 1, 2]) {
    const written = copiesToWrite(copies.slice(end), copiesToWrite(copies.slice(0, end), []));
    expect(written).toEqual(copiesToWrite(copies, []));
    expect(written).toMatchObject([{ thread: { title: "Renamed", labels: ["label2"] } }]);
  }
});

test("a field that is there and empty was edited out", async () => {
  const emptied = await fromGh({ body: "", labels: [], milestone: null, comments: [] });
  expect(combineThreads(full, emptied)).toMatchObject({
    title: "Title 2",
    labels: [],
    milestone: null,
    posts: [{ author: "author2", body: "" }],
  });
});

test("a saved REST reply keeps the closing pull request and the comments that it does not tell", async () => {
  const rest = { html_url: url, title: "Renamed", body: "New", comments: 1, updated_at: day(3) };
  expect(combineThreads(full, await readOne(JSON.stringify(rest)))).toMatchObject({
    title: "Renamed",
    labels: ["label2"],
    events: full.events,
    posts: [{ body: "New" }, { body: "Comment 2" }],
  });
});

test("a copy with no body does not hide the body of a less trusted one", async () => {
  const copies = [await fromGh({ title: "Renamed" }), thread({ origin: "mail", body: "From the list" })];
  expect(mergeCopies("example/compiler#1", copies)).toMatchObject({
    title: "Renamed",
    posts: [{ body: "From the list" }],
  });
});

test("dated copies give the same thread in any order", async () => {
  const names = fc.subarray(Object.keys(fieldsOn(1)));
  const shown = ({ fieldDates: _, lacks, ...rest }: Thread) => ({ ...rest, lacks: lacks ?? [] });
  await fc.assert(
    fc.asyncProperty(
      fc.tuple(names, names, names, names),
      fc.shuffledSubarray([0, 1, 2, 3], { minLength: 4 }),
      async (asked, order) => {
        const copies = await Promise.all(
          asked.map((kept, index) => {
            const fields = Object.entries(fieldsOn(index + 1)).filter(
              ([name]) => name === "title" || kept.includes(name),
            );
            return fromGh({ ...Object.fromEntries(fields), updatedAt: day(index + 1) });
          }),
        );
        const shuffled = order.flatMap((index) => copies[index] ?? []);
        expect(shown(shuffled.reduce(combineThreads))).toEqual(shown(copies.reduce(combineThreads)));
      },
    ),
    { seed: 1, numRuns: 60 },
  );
});

test("a copy that stops at 100 comments edits those, and keeps the later ones, in either order", async () => {
  const comments = (word: string, length: number) =>
    Array.from({ length }, (_, n) => ({ body: `${word} ${n}` }));
  const long = await fromGh({ title: "A", comments: comments("Old", 102), updatedAt: day(1) });
  const cut = await fromGh({ title: "A", comments: comments("New", 100), updatedAt: day(2) });
  for (const { posts } of [combineThreads(long, cut), combineThreads(cut, long)]) {
    expect(posts.slice(100).map(({ body }) => body)).toEqual(["New 99", "Old 100", "Old 101"]);
  }
  const shorter = await fromGh({ title: "A", comments: comments("New", 99), updatedAt: day(2) });
  expect(combineThreads(long, shorter).posts).toHaveLength(100);
});
