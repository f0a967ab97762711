import { inspect } from "node:util";
import { expect, test } from "vitest";
import { readUrl } from "../read-url";
import type { RemoteOptions } from "../remote/options";
import { type Answer, collect, QUICK, type Reply, serve, times } from "../remote/testing/server";
import { connectGithub } from "./client";
import { isQuery, json, startGithub, TOKEN } from "./testing/fake-github";
import { answerGraphql } from "./testing/graphql";
import { Model, REPO } from "./testing/model";
import { checkExchange } from "./testing/openapi";

const read = (options: RemoteOptions = {}) => collect(readUrl(REPO, { ...QUICK, ...options }));
const spent = (seconds: number) => ({
  "x-ratelimit-remaining": "0",
  "x-ratelimit-reset": String(Math.floor(Date.now() / 1000) + seconds),
});
const hourly = (seconds: number) => json({ message: "API rate limit exceeded" }, 403, spent(seconds));
const inGraphql = (type: string) =>
  json({ errors: [{ type, message: "API rate limit exceeded" }] }, 200, spent(0));

test("the test server refuses what GitHub's descriptions do not allow", async () => {
  const query = JSON.stringify({ query: '{ repository(owner: "a", name: "b") { crashes } }' });
  await expect(answerGraphql(new Model(), query)).rejects.toThrow("crashes");
  const route = "/repos/{owner}/{repo}/issues";
  expect(() => checkExchange(route, new URLSearchParams(), 200, [{ number: 1 }])).toThrow("required");
  expect(() => checkExchange(route, new URLSearchParams("sort=size"), 200, [])).toThrow("allowed values");
});

test.each<[string, string, () => Answer]>([
  ["REST's hourly limit", "hourly", () => hourly(0)],
  ["GraphQL's hourly limit", "hourly", () => inGraphql("RATE_LIMITED")],
  [
    "a secondary limit",
    "secondary",
    () => json({ message: "You have exceeded a secondary rate limit." }, 403, { "retry-after": "1" }),
  ],
  ["a bare 429", "secondary", () => json({ message: "Too many requests" }, 429, { "retry-after": "1" })],
])("%s is waited out, and the wait is told", async (name, kind, limit) => {
  const { model, site } = await startGithub();
  model.add();
  site.intercept = times(1, limit(), name.startsWith("GraphQL") ? isQuery("Issues") : undefined);
  const told: (string | null)[] = [];
  expect((await read({ onWait: (message) => told.push(message) })).keys).toEqual([`${REPO}#1`]);
  expect(told).toEqual([
    expect.stringMatching(`${kind} rate limit is reached: waiting 1 second, until \\d\\d:\\d\\d UTC`),
    null,
  ]);
});

test("a long wait can be stopped", async () => {
  const { site } = await startGithub({ token: null });
  site.intercept = () => hourly(1800);
  const controller = new AbortController();
  let told: string | null = null;
  const onWait = (message: string | null) => {
    told = message;
    setImmediate(() => controller.abort());
  };
  await expect(read({ signal: controller.signal, onWait })).rejects.toThrow("aborted");
  expect(told).toMatch(/waiting 30 minutes.*Set GITHUB_TOKEN/);
  expect(site.requests).toHaveLength(1);
});

test("with nobody to tell, a long wait is a failure that names it", async () => {
  const { site } = await startGithub();
  site.intercept = () => hourly(1800);
  expect((await read()).failures).toEqual([
    `${REPO}: GitHub's hourly rate limit is reached. Try again in 30 minutes.`,
  ]);
});

test.each<[string, Reply]>([
  ["a 503", { status: 503, body: "<html>Unicorn</html>" }],
  ["a dropped connection", (response) => response.destroy()],
  [
    "a reply that breaks off",
    (response) => response.writeHead(200, { "content-length": 999 }).write("{", () => response.destroy()),
  ],
  ["silence", () => undefined],
  [
    "GraphQL's own failure",
    json({ errors: [{ message: "Something went wrong while executing your query." }] }),
  ],
])("%s is tried again", async (name, fault) => {
  const { model, site } = await startGithub();
  model.add();
  site.intercept = times(name === "silence" ? 1 : 2, fault, isQuery("Count"));
  expect((await read({ timeoutMs: name === "silence" ? 1000 : undefined })).keys).toEqual([`${REPO}#1`]);
});

test.each<[Answer, string, number]>([
  [{ status: 503 }, "GitHub keeps answering 503.", 4],
  [json({ message: "Bad credentials" }, 401), "GitHub refused GITHUB_TOKEN.", 1],
  [json({ message: "Resource protected" }, 403), "GitHub answered 403: Resource protected", 1],
  [
    { headers: { "content-type": "text/html" }, body: "<html>Sign in</html>" },
    "not what GitHub's API sends",
    1,
  ],
])("a lasting fault is named (%#)", async (answer, reason, requests) => {
  const { site } = await startGithub();
  site.intercept = () => answer;
  expect((await read()).failures).toEqual([expect.stringContaining(reason)]);
  expect(site.requests).toHaveLength(requests);
});

test("neither a redirect nor a next link takes a request to another server", async () => {
  const elsewhere = await serve(() => json([]));
  const redirecting = await startGithub();
  redirecting.site.intercept = () => ({
    status: 307,
    headers: { location: `${elsewhere.origin}/repos/${REPO}` },
  });
  expect((await read()).failures).toEqual([expect.stringContaining("outside the source")]);

  const { model, site } = await startGithub();
  model.add({ pull: { state: "OPEN", base: "main" } });
  const link = `<${elsewhere.origin}/page/2>; rel="next"`;
  site.intercept = ({ url }) => (url.pathname.endsWith("/timeline") ? json([], 200, { link }) : undefined);
  expect((await collect(readUrl(`${REPO}#1`, QUICK))).failures).toEqual([
    expect.stringContaining("outside the source"),
  ]);
  expect(elsewhere.requests).toEqual([]);
});

test("no error holds the token, even if the server repeats it or it cannot be sent", async () => {
  const errorOf = async () =>
    inspect(
      await connectGithub(QUICK)
        .get(`/repos/${REPO}`)
        .catch((error: unknown) => error),
      { depth: 9 },
    );
  const { site } = await startGithub();
  site.intercept = ({ headers }) => json({ message: `Refused ${headers.authorization}` }, 403);
  expect(await errorOf()).toContain("Refused token [token]");
  expect(await errorOf()).not.toContain(TOKEN);

  await startGithub({ token: `${TOKEN}\nsecond line` });
  expect(await errorOf()).toContain("Could not reach GitHub");
  expect(await errorOf()).not.toContain(TOKEN);
});
