import { expect, test } from "vitest";
import { useTestDatabase } from "@/lib/db/testing/database";
import { importThreads } from "@/lib/ingest/testing/import-threads";
import type { Thread } from "@/lib/model/thread";
import { getReportJson } from "@/lib/queries/get-report";
import { readOne } from "@/lib/sources/testing/read-text";
import { post, thread } from "@/lib/sources/testing/threads";
import { mergeCopies } from "./merge-copies";

const { db } = useTestDatabase();
const KEY = "example/compiler#1";
const day = (n: number) => `2024-01-0${n}T10:00:00Z`;
const BODY = "It crashes on [this](https://example.org/a):\n```llvm\nret void\n```";
const synced = thread({
  origin: "api",
  state: "open",
  updatedAt: day(5),
  body: BODY,
  comments: ["A secret"],
});

const closedPage = (when: string) =>
  readOne(
    `Crash in f #1\n\nClosed\nreporter opened this issue Jan 5, 2024 · 0 comments · Fixed by #13\n\n@reporter\nreporter commented Jan 5, 2024\n\nIt crashes on this:\n\nret void\n\n@triager triager closed this as completed in #13 ${when}\n`,
    { repo: "example/compiler" },
  );

test.each(["Jan 9, 2024", "Jan 5, 2024", "2 days ago"])(
  "a page that was closed %s closes the report",
  async (when) => {
    await importThreads(db, synced);
    const page = await closedPage(when);
    expect(await importThreads(db, page)).toMatchObject({ updated: 1 });
    expect(await getReportJson(db, KEY)).toMatchObject({
      status: "fixed",
      fixes: [{ ref: "example/compiler#13" }],
    });
    // The comment is gone, and the unchanged post keeps its fence.
    expect(mergeCopies(KEY, [page, synced])?.posts).toEqual([synced.posts[0]]);
  },
);

test("a page from before the issue was reopened changes nothing, and is counted so", async () => {
  await importThreads(db, {
    ...synced,
    updatedAt: day(9),
    labels: [],
    events: [{ type: "reopened", at: day(9), actor: null }],
  });
  expect(await importThreads(db, await closedPage("Jan 6, 2024"))).toMatchObject({
    updated: 0,
    unchanged: 1,
  });
  expect(await getReportJson(db, KEY)).toMatchObject({ title: "A report", state: "open" });
});

const fromGh = (fields: object) =>
  readOne(
    JSON.stringify({ url: "https://github.com/example/compiler/issues/1", title: "A report", ...fields }),
  );

test("a closed page with no dates does not replace a JSON file that says the issue was reopened", async () => {
  const file = await fromGh({ state: "OPEN", stateReason: "REOPENED", updatedAt: day(9), body: "Edited" });
  expect(mergeCopies(KEY, [await closedPage("2 days ago"), file])).toMatchObject({
    state: "open",
    posts: [{ body: "Edited" }],
  });
});

test.each([
  [{ milestone: null }, null],
  [{}, "20.1.2"],
])("a newer JSON file with %j leaves the milestone %s", async (fields, milestone) => {
  const file = await fromGh({ updatedAt: day(6), ...fields });
  expect(mergeCopies(KEY, [file, { ...synced, milestone: "20.1.2" }])?.milestone).toBe(milestone);
});

test.each([
  [day(6), "Edited"],
  [day(5), BODY],
  [null, BODY],
])("a JSON file of %s against the API's copy", (updatedAt, body) => {
  const file = thread({ origin: "json", updatedAt, body: "Edited" });
  expect(mergeCopies(KEY, [file, synced])?.posts[0]?.body).toBe(body);
});

test.each([
  ["a link's address", BODY.replace("example.org/a", "example.org/removed")],
  ["punctuation", BODY.replace("ret void", "; ret void")],
])("a newer JSON file that edits only %s replaces the post", (_, body) => {
  const file = thread({ origin: "json", updatedAt: day(6), body });
  expect(mergeCopies(KEY, [file, synced])?.posts[0]?.body).toBe(body);
});

test("a newer JSON file that stops at some comment keeps the API's later ones", () => {
  const long = { ...synced, posts: [BODY, "A secret", "Fixed by #13"].map((body) => post(body)) };
  const file = thread({ origin: "json", updatedAt: day(6), body: BODY, comments: ["Edited"] });
  const merged = mergeCopies(KEY, [{ ...file, mayHaveMoreComments: true }, long]);
  expect(merged?.posts.map(({ body }) => body)).toEqual([BODY, "Edited", "Fixed by #13"]);
});

test("a mail replaces nothing, and a reply on the list adds to the thread", () => {
  const mail = (key: string, isReply: boolean, body: string): Thread =>
    thread({ key, origin: "mail", part: { id: body, isReply }, updatedAt: day(9), posts: [post(body)] });
  const copies = [synced, mail(KEY, false, "As first posted"), mail("mail:a@example.org", true, "Me too")];
  expect(mergeCopies(KEY, copies)?.posts.map(({ body }) => body)).toEqual([BODY, "A secret", "Me too"]);
});
