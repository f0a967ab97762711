import { describe, expect, test } from "vitest";
import { readUrl } from "../read-url";
import { DAY_MS } from "../remote/options";
import { collect, QUICK, times } from "../remote/testing/server";
import { readArchive } from "./read-archive";
import { startHyperkitty, startPublicInbox } from "./testing/dated-sites";

const daysAgo = (days: number) => new Date(Date.now() - days * DAY_MS).toISOString().slice(0, 10);
const history = () => [
  { id: "oldest", date: daysAgo(200) },
  { id: "old", date: daysAgo(100) },
  { id: "reply", date: daysAgo(50), inReplyTo: "old" },
  { id: "today", date: daysAgo(0) },
];
const distinct = (titles: (string | null)[]) => [...new Set(titles)].sort();

describe.each([
  ["hyperkitty", startHyperkitty, "thread/old/"],
  ["public-inbox", startPublicInbox, "old@example.org/T/#u"],
] as const)("%s", (kind, start, threadPath) => {
  const read = (url: string, cursor?: unknown, since?: string) =>
    collect(readArchive({ kind, base: new URL(url) }, { ...QUICK, since }, cursor));

  test("a list's address gives all its mail, with or without the last slash", async () => {
    const { url } = await start(history());
    for (const address of [url, url.slice(0, -1)]) {
      const { titles, failures } = await collect(readUrl(address));
      expect([distinct(titles), failures]).toEqual([["old", "oldest", "reply", "today"], []]);
    }
  });

  test("a thread's address gives that thread", async () => {
    const { url } = await start(history());
    expect((await collect(readUrl(url + threadPath))).keys).toEqual([
      "mail:old@example.org",
      "mail:old@example.org",
    ]);
  });

  test("since bounds the first read, which goes from new to old", async () => {
    const { url } = await start(history());
    expect(await read(url, null, daysAgo(100))).toMatchObject({
      titles: ["today", "reply", "old"],
      failures: [],
    });
  });

  test("a later read asks for the last days only, and so finds mail that was held up", async () => {
    const { url, mails } = await start(history());
    const { cursor } = await read(url);
    mails.push({ id: "held", date: daysAgo(2) });
    expect((await read(url, cursor)).titles).toEqual(["today", "held"]);
  });

  test("a month that fails is reported, and tried at the next sync", async () => {
    const { url, site } = await start(history());
    const month = daysAgo(50).slice(0, 7);
    site.intercept = times(Infinity, { status: 504 }, ({ url: { search } }) =>
      new RegExp(`(start=|d%3A)${month.replace("-", "-?")}`).test(search),
    );
    const first = await read(url, null, daysAgo(100));
    expect(first).toMatchObject({
      titles: ["today", "old"],
      failures: [expect.stringMatching(`${month}: .* 504`)],
    });
    site.intercept = undefined;
    const second = await read(url, first.cursor);
    expect(second.titles.filter((title) => title !== "today")).toEqual(["reply"]);
    expect((await read(url, second.cursor)).titles).not.toContain("reply");
  });

  test("a list that is gone is an error, not a quiet list", async () => {
    const { url, site } = await start(history());
    const { cursor } = await read(url);
    site.intercept = () => ({ status: 404 });
    await expect(read(url, cursor)).rejects.toThrow("nothing at this address");
  });
});

test("a HyperKitty month's address gives that month", async () => {
  const { url } = await startHyperkitty(
    ["2023-11-30", "2023-12-01", "2023-12-31", "2024-01-01"].map((date) => ({ id: date, date })),
  );
  expect((await collect(readUrl(`${url}2023/12/`))).titles).toEqual(["2023-12-01", "2023-12-31"]);
});

test("a HyperKitty that does not export says so", async () => {
  const { url, site } = await startHyperkitty(history());
  site.intercept = times(Infinity, { status: 400 }, (asked) => asked.url.pathname.includes("/export/"));
  expect((await collect(readUrl(url))).failures).toEqual([expect.stringContaining("has turned export off")]);
});

test("a quiet public-inbox costs one request, and its posts link to their pages", async () => {
  const { url, site } = await startPublicInbox(history());
  const place = { kind: "public-inbox", base: new URL(url) } as const;
  const { cursor, threads } = await collect(readArchive(place, {}));
  expect(threads[0]?.posts[0]?.url).toBe(`${url}today@example.org/`);
  site.takePaths();
  await collect(readArchive(place, {}, cursor));
  expect(site.takePaths()).toEqual(["/dev/new.atom"]);
});
