import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { mbox } from "../archives/testing/mail";
import { readUrl } from "../read-url";
import { download } from "./download";
import { under } from "./fetch-within";
import { collect, QUICK, type Reply, serve, times } from "./testing/server";

const MB = 1024 * 1024;

function get(origin: string, options = {}) {
  const url = new URL(`${origin}/list/`);
  return download(url, (response) => response.text(), {
    ...QUICK,
    scope: under(url),
    maxBytes: MB,
    ...options,
  });
}

test.each([
  ["http://example.org/list/2024.txt", true],
  ["https://example.org/list/", true],
  ["http://example.org/list-private/", false],
  ["http://example.org/list/../other/", false],
  ["http://example.org/list/%2e%2e/other/", false],
  ["http://example.org:8080/list/", false],
  ["http://example.org.example.net/list/", false],
])("%s is under http://example.org/list/: %s", (address, isUnder) => {
  expect(under(new URL("http://example.org/list/"))(new URL(address))).toBe(isUnder);
});

test("https never falls back to http", () => {
  expect(under(new URL("https://example.org/list/"))(new URL("http://example.org/list/"))).toBe(false);
});

test("a busy server is asked again, no sooner than it says", async () => {
  const site = await serve(() => ({ body: "mail" }));
  site.intercept = times(1, { status: 429, headers: { "retry-after": "1" } });
  const start = Date.now();
  const notices: unknown[] = [];
  const onWait = (message: unknown) => notices.push(message);
  expect(await get(site.origin, { onWait })).toMatchObject({ status: "ok", content: "mail" });
  expect(notices).toEqual([expect.stringContaining("is busy: waiting 1 second, until"), null]);
  expect(Date.now() - start).toBeGreaterThan(990);
  expect(site.requests.map(({ headers }) => headers["user-agent"])).toEqual(["crashdex", "crashdex"]);
});

test.each([
  ["seconds", "3600"],
  ["a date", new Date(Date.now() + 3_620_000).toUTCString()],
])("a server that asks for an hour, in %s, is left alone", async (_, after) => {
  const site = await serve(() => ({ status: 503, headers: { "retry-after": after } }));
  const { failures } = await collect(readUrl(`${site.origin}/pipermail/dev/`, { onWait: () => undefined }));
  expect(failures).toEqual([
    expect.stringMatching(/answered 503 .*asks to be tried again in (59|60) minutes/),
  ]);
  expect(site.requests).toHaveLength(1);
});

test("a date of last change makes the next request conditional", async () => {
  const lastModified = "Mon, 01 Jan 2024 00:00:00 GMT";
  const site = await serve(({ headers }) => ({
    status: headers["if-modified-since"] === lastModified ? 304 : 200,
    headers: { "last-modified": lastModified },
  }));
  expect(await get(site.origin)).toMatchObject({ status: "ok", validators: { lastModified } });
  expect(await get(site.origin, { validators: { lastModified } })).toEqual({ status: "unchanged" });
});

test.each<[string, Reply, string]>([
  ["no answer", () => undefined, "no answer for 0.1 s"],
  ["an answer that stalls", (response) => response.write("From "), "no answer for 0.1 s"],
  ["too much", { body: "x".repeat(MB + 1) }, "over the limit of 1 MB"],
  [
    "too much once unpacked",
    { headers: { "content-encoding": "gzip" }, body: gzipSync("x".repeat(MB + 1)) },
    "over the limit of 1 MB",
  ],
  ["a circle of redirects", { status: 302, headers: { location: "/list/" } }, "More than 5 redirects"],
])("%s ends with a reason", async (_, reply, reason) => {
  const { origin } = await serve(() => reply);
  await expect(get(origin, reason.includes("no answer") ? { timeoutMs: 100 } : {})).rejects.toThrow(reason);
});

test("a download can be stopped", async () => {
  const controller = new AbortController();
  const { origin } = await serve(() => (response) => response.write("From ", () => controller.abort()));
  await expect(get(origin, { signal: controller.signal })).rejects.toThrow("aborted");
});

test("any other address is read as a file, and no failure repeats its secrets", async () => {
  const body = gzipSync(mbox([{ id: "one", date: "2024-01-01" }]));
  const site = await serve(({ url }) => (url.search === "?key=right" ? { body } : { status: 403 }));
  expect((await collect(readUrl(`${site.origin}/export?key=right`))).titles).toEqual(["one"]);
  for (const address of [`${site.origin}/export?key=secret`, site.origin.replace("//", "//name:secret@")]) {
    const { failures } = await collect(readUrl(address));
    expect(failures).toEqual([expect.not.stringContaining("secret")]);
  }
});
