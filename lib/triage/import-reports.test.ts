import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { gzipSync } from "node:zlib";
import { afterAll, beforeAll, beforeEach, expect, test, vi } from "vitest";
import { POST as importIssue } from "@/app/api/import/issue/route";
import { POST as upload } from "@/app/api/import/route";
import { POST as addSource } from "@/app/api/sources/route";
import { call, join } from "@/lib/auth/testing/client";
import { useTestDatabase } from "@/lib/db/testing/database";
import { getReport } from "@/lib/queries/get-report";
import { decide } from "./decide";
import { crashLog, key } from "./testing/reports";

const asked: string[] = [];
const github = createServer((request, response) => {
  const path = request.url?.split("?")[0] ?? "";
  asked.push(path);
  const issue = {
    url: `${site}/api/v3/repos/example/compiler/issues/7`,
    html_url: `${site}/example/compiler/issues/7`,
    number: 7,
    title: "From the API",
    state: "open",
    body: crashLog("alpha"),
    comments: 0,
    created_at: "2025-01-06T10:00:00Z",
    updated_at: "2025-01-06T10:00:00Z",
  };
  response
    .setHeader("content-type", "application/json")
    .end(JSON.stringify(path.endsWith("/7") ? issue : []));
});
await once(github.listen(0, "127.0.0.1"), "listening");
const site = `http://127.0.0.1:${(github.address() as AddressInfo).port}`;
vi.stubEnv("GITHUB_API_URL", `${site}/api/v3`);
vi.stubEnv("GITHUB_TOKEN", "");
afterAll(() => void github.close());

const { db } = useTestDatabase({ keepRows: true });
let headers: Record<string, string>;
beforeAll(async () => {
  ({ headers } = await join(db, "admin", "admin"));
});
beforeEach(() => void (asked.length = 0));

test("an upload is imported, and says so when a report in it was deleted", async () => {
  const send = () =>
    call(upload, {
      path: "/?name=issues.json&repo=example/compiler",
      body: [{ number: 1, title: "Uploaded", body: "" }],
      headers,
    });
  expect((await send()).json).toMatchObject({ added: 1, reports: [{ key: key(1), title: "Uploaded" }] });
  await decide(db, { kind: "delete-report", report: key(1) }, { actor: "admin" });
  expect((await send()).json).toMatchObject({ added: 0, reports: [], deleted: [key(1)] });
});

test("a pasted log becomes a report, and a pasted path is only text", async () => {
  expect((await call(upload, { body: crashLog("alpha"), headers })).json.reports[0].key).toMatch(/^local:/);
  expect(
    (await call(upload, { path: "/?name=package.json", body: "package.json", headers })).json,
  ).toMatchObject({
    added: 0,
    failures: [{ name: "package.json", reason: expect.stringContaining("No crash") }],
  });
});

test("files are read together, and one that is refused stops no other", async () => {
  const address = "https://github.com/example/compiler/issues/8";
  const api = "https://api.github.com/repos/example/compiler/issues/8";
  const dates = { created_at: "2025-01-06T10:00:00Z", updated_at: "2025-01-06T10:00:00Z" };
  const comments = [{ issue_url: api, html_url: `${address}#issuecomment-1`, body: "Seen too.", ...dates }];
  const issue = {
    url: api,
    html_url: address,
    number: 8,
    title: "Saved apart",
    state: "open",
    body: "",
    comments: 1,
    ...dates,
  };
  const body = new FormData();
  body.append("files", new File([JSON.stringify(comments)], "comments.json"));
  body.append("files", new File(["%PDF-1.7\n", new Uint8Array(1_000_000)], "übersicht.pdf"));
  body.append("files", new File([gzipSync(JSON.stringify(issue))], "issue.json.gz"));
  expect((await call(upload, { body, headers })).json).toMatchObject({
    added: 1,
    failures: [{ name: "übersicht.pdf" }],
  });
  expect((await getReport(db, key(8)))?.thread.posts).toMatchObject([{}, { body: "Seen too." }]);
});

test("an upload that breaks off is named", async () => {
  const body =
    '--edge\r\nContent-Disposition: form-data; name="files"; filename="cut.json"\r\n\r\n[{"number": 1';
  const { json } = await call(upload, {
    body,
    headers: { ...headers, "content-type": "multipart/form-data; boundary=edge" },
  });
  expect(json.failures[0]).toMatchObject({ name: "cut.json", reason: "Unexpected end of form" });
});

test("a shorter copy of an issue page waits for a yes, and a longer one does not", async () => {
  const page = await readFile("lib/sources/page/fixtures/since-2025.txt", "utf8");
  const shorter = page.replace(/triager commented[^]*Seen before\.\n/, "");
  const paste = async (body: string, asksFirst: boolean) =>
    (await call(upload, { path: `/?asksFirst=${asksFirst}`, body, headers })).json;
  await paste(shorter, true);
  expect(await paste(page, true)).toMatchObject({ updated: 1, heldBack: [] });
  expect(await paste(shorter, true)).toMatchObject({
    updated: 0,
    heldBack: [{ key: key(12), comments: 1, quotes: [{ author: "triager", text: "Seen before." }] }],
  });
  expect((await getReport(db, key(12)))?.thread.posts).toHaveLength(2);
  expect(await paste(shorter, false)).toMatchObject({ updated: 1, heldBack: [] });
  expect((await getReport(db, key(12)))?.thread.posts).toHaveLength(1);
});

test("an issue's URL is fetched from the configured GitHub", async () => {
  const { json } = await call(importIssue, {
    body: { url: `${site}/example/compiler/issues/7#top` },
    headers,
  });
  expect(json).toMatchObject({ failures: [], reports: [{ key: key(7), title: "From the API" }] });
});

test("no other address is fetched", async () => {
  const sameServer = site.replace("127.0.0.1", "localhost");
  for (const url of [
    `${site}/archive.mbox`,
    `${site}/example/compiler`,
    `${sameServer}/example/compiler/issues/7`,
    "package.json",
  ]) {
    expect((await call(importIssue, { body: { url }, headers })).status).toBe(400);
  }
  expect(asked).toEqual([]);
});

test.each([".", "./lib/triage", `file://${process.cwd()}`])(
  "%s cannot be made a source from the browser",
  async (location) => {
    expect((await call(addSource, { body: { location }, headers })).json.error.message).toMatch(
      "web address",
    );
  },
);
