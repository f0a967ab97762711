import { inspect } from "node:util";
import { expect, test } from "vitest";
import { readUrl } from "../read-url";
import type { RemoteOptions } from "../remote/options";
import { type Answer, collect, QUICK, type Reply, serve, times } from "../remote/testing/server";
import { connectGithub } from "./client";
import { limitIn } from "./rate-limits";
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

test("the test server refuses what GitHub's descriptions do not allow", async () => {
  const query = JSON.stringify({ query: '{ repository(owner: "a", name: "b") { crashes } }' });
  await expect(answerGraphql(new Model(), query)).rejects.toThrow("crashes");
  const route = "/repos/{owner}/{repo}/issues";
  expect(() => checkExchange(route, new URLSearchParams(), 200, [{ number: 1 }])).toThrow("required");
  expect(() => checkExchange(route, new URLSearchParams("sort=size"), 200, [])).toThrow("allowed values");
});

const SECONDARY = { message: "You have exceeded a secondary rate limit." };
const plenty = () => ({ ...spent(3000), "x-ratelimit-remaining": "4000" });

test.each<[string, number, object, () => object, string | undefined, number | undefined]>([
  ["REST's hourly limit", 403, { message: "API rate limit exceeded" }, () => spent(600), "hourly", 600],
  [
    "GraphQL's",
    200,
    { errors: [{ type: "RATE_LIMITED", message: "Over" }] },
    () => spent(600),
    "hourly",
    600,
  ],
  ["the search limit", 403, {}, () => ({ ...spent(40), "x-ratelimit-resource": "search" }), "search", 40],
  [
    "retry-after, before the reset",
    403,
    SECONDARY,
    () => ({ ...spent(600), "retry-after": "30" }),
    "hourly",
    30,
  ],
  [
    "retry-after with status 200",
    200,
    { errors: [SECONDARY] },
    () => ({ ...plenty(), "retry-after": "30" }),
    "secondary",
    30,
  ],
  [
    "a secondary limit with points left",
    200,
    { errors: [{ ...SECONDARY, type: "RATE_LIMIT" }] },
    plenty,
    "secondary",
    60,
  ],
  ["a bare 429", 429, {}, plenty, "secondary", 60],
  ["the last request that is allowed", 200, { data: {} }, () => spent(600), undefined, undefined],
  ["another refusal", 403, { message: "Resource protected" }, plenty, undefined, undefined],
])("the wait for %s", (_, status, data, headers, kind, seconds) => {
  const limit = limitIn({ status, data, headers: { ...headers() } }, 0);
  expect([limit?.kind, limit && Math.round(limit.seconds / 10) * 10]).toEqual([kind, seconds ?? null]);
});

test("a secondary limit that lasts is waited out longer each time", () => {
  expect(limitIn({ status: 403, data: SECONDARY, headers: {} }, 2)).toEqual({
    kind: "secondary",
    seconds: 240,
  });
});

test.each<[string, string, () => Answer]>([
  ["REST's hourly limit", "hourly", () => hourly(-1)],
  [
    "GraphQL's secondary limit",
    "secondary",
    () => json({ errors: [SECONDARY] }, 200, { "retry-after": "0" }),
  ],
])("%s is waited out, and the wait is told", async (name, kind, limit) => {
  const { model, site } = await startGithub();
  model.add();
  site.intercept = times(1, limit(), name.startsWith("GraphQL") ? isQuery("Issues") : undefined);
  const notices: (string | null)[] = [];
  expect((await read({ onWait: (message) => notices.push(message) })).keys).toEqual([`${REPO}#1`]);
  expect(notices).toEqual([
    expect.stringMatching(`${kind} rate limit is reached: waiting 1 second, until \\d\\d:\\d\\d UTC`),
    null,
  ]);
});

test("requests that are to be left for others are not spent", async () => {
  const { site } = await startGithub({ token: null });
  site.intercept = () => json({}, 200, { ...spent(1800), "x-ratelimit-remaining": "12" });
  const github = connectGithub({ spareRequests: 12 });
  await github.get("/");
  await expect(github.get("/")).rejects.toThrow("Try again in 30 minutes");
  expect(site.requests).toHaveLength(1);
});

test("a long wait can be stopped", async () => {
  const { site } = await startGithub({ token: null });
  site.intercept = () => hourly(1800);
  const controller = new AbortController();
  let notice: string | null = null;
  const onWait = (message: string | null) => {
    notice = message;
    setImmediate(() => controller.abort());
  };
  await expect(read({ signal: controller.signal, onWait })).rejects.toThrow("aborted");
  expect(notice).toMatch(/waiting 30 minutes.*Set GITHUB_TOKEN/);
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
  expect((await read({ timeoutMs: name === "silence" ? 500 : undefined })).keys).toEqual([`${REPO}#1`]);
});

test.each<[Answer, string, number]>([
  [{ status: 503 }, "GitHub answered 503.", 4],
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
