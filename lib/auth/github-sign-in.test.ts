import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { afterAll, expect, test, vi } from "vitest";
import { GET as callback } from "@/app/api/auth/callback/github/route";
import { POST as start } from "@/app/api/auth/github/route";
import { useTestDatabase } from "@/lib/db/testing/database";
import { invitePerson, removePerson } from "./people";
import { sessionViewer } from "./session-viewer";
import { call, HOST, ORIGIN } from "./testing/client";

const ACCESS_TOKEN = "gho_example";
let emails: { email: string; verified: boolean }[] = [];

const github = createServer(async (request, response) => {
  const form = new URLSearchParams(await text(request));
  const isAuthorized = request.headers.authorization === `Bearer ${ACCESS_TOKEN}`;
  const isExchange = form.get("code") === "the-code" && form.get("client_secret") === "the-secret";
  const reply = {
    "/login/oauth/access_token": isExchange
      ? { access_token: ACCESS_TOKEN }
      : { error: "bad_verification_code" },
    "/api/v3/user": isAuthorized && { id: 7, login: "triager" },
    "/api/v3/user/emails": isAuthorized && emails,
  }[request.url?.split("?")[0] ?? ""];
  response.writeHead(reply ? 200 : 401, { "content-type": "application/json" }).end(JSON.stringify(reply));
});
await once(github.listen(0, "127.0.0.1"), "listening");
const site = `http://127.0.0.1:${(github.address() as AddressInfo).port}`;
vi.stubEnv("GITHUB_API_URL", `${site}/api/v3`);
vi.stubEnv("CRASHDEX_GITHUB_CLIENT_ID", "the-client");
vi.stubEnv("CRASHDEX_GITHUB_CLIENT_SECRET", "the-secret");
afterAll(() => void github.close());

const { db } = useTestDatabase();
const invite = () => invitePerson(db, { email: "work@example.org", role: "maintainer" }, ORIGIN);

async function signInWithGitHub({ code = "the-code", sameBrowser = true } = {}) {
  const started = await call(start, { body: { next: "/triage" } });
  const authorize = new URL(started.json.redirect);
  expect(authorize.origin + authorize.pathname).toBe(`${site}/login/oauth/authorize`);
  expect(authorize.searchParams.get("redirect_uri")).toBe(`${ORIGIN}/api/auth/callback/github`);
  const { cookie, headers } = await call(callback, {
    method: "GET",
    path: `/api/auth/callback/github?code=${code}&state=${authorize.searchParams.get("state")}`,
    headers: { "sec-fetch-site": "cross-site", ...(sameBrowser && { cookie: started.cookie }) },
  });
  return {
    location: headers.get("location"),
    viewer: await sessionViewer(db, new Headers({ host: HOST, cookie })),
  };
}

test("someone who was invited at any of their verified addresses signs in, until they are removed", async () => {
  await invite();
  emails = [
    { email: "home@example.org", verified: true },
    { email: "Work@example.org", verified: true },
  ];
  const signedIn = { location: "/triage", viewer: { email: "work@example.org", role: "maintainer" } };
  expect(await signInWithGitHub()).toMatchObject(signedIn);
  expect(await signInWithGitHub()).toMatchObject(signedIn);
  expect(JSON.stringify(await db.account.findMany())).not.toContain(ACCESS_TOKEN);

  await removePerson(db, "work@example.org");
  expect(await signInWithGitHub()).toEqual({
    location: "/sign-in?next=%2Ftriage&error=signup_disabled",
    viewer: null,
  });
  expect(await db.user.count()).toBe(0);
});

test("an address that GitHub has not verified proves nothing", async () => {
  await invite();
  emails = [{ email: "work@example.org", verified: false }];
  expect(await signInWithGitHub()).toEqual({
    location: "/sign-in?next=%2Ftriage&error=email_not_found",
    viewer: null,
  });
});

test.each([{ code: "wrong" }, { sameBrowser: false }])(
  "a callback with %o signs nobody in",
  async (fault) => {
    await invite();
    emails = [{ email: "work@example.org", verified: true }];
    expect(await signInWithGitHub(fault)).toEqual({
      location: expect.stringMatching(/^\/sign-in\?.*error=/),
      viewer: null,
    });
  },
);
