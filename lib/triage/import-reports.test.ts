import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { afterAll, beforeEach, expect, test, vi } from "vitest";
import { POST as importIssue } from "@/app/api/import/issue/route";
import { POST as upload } from "@/app/api/import/route";
import { POST as addSource } from "@/app/api/sources/route";
import { call, join } from "@/lib/auth/testing/client";
import { useTestDatabase } from "@/lib/db/testing/database";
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

const { db } = useTestDatabase();
let headers: Record<string, string>;
beforeEach(async () => {
  ({ headers } = await join(db, "admin", "admin"));
  asked.length = 0;
});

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
