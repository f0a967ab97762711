import { afterAll, expect, test, vi } from "vitest";
import { GET as callback } from "@/app/api/auth/callback/oidc/route";
import { POST as start } from "@/app/api/auth/oidc/route";
import { useTestDatabase } from "@/lib/db/testing/database";
import { readSettings } from "@/lib/settings";
import { invitePerson, removePerson, resetPassword } from "./people";
import { sessionViewer } from "./session-viewer";
import { call, HOST, join, ORIGIN } from "./testing/client";
import { startOidcProvider, type Claims } from "./testing/oidc-provider";

const provider = await startOidcProvider();
provider.register(ORIGIN);
for (const [name, value] of Object.entries(provider.env)) vi.stubEnv(name, value);
afterAll(provider.stop);

const { db } = useTestDatabase();

const ENGINEER = { sub: "7", email: "Engineer@example.org", email_verified: true, name: "An engineer" };

/** Follows the provider's redirects, with its cookies, until it sends the browser back. */
async function visitProvider(address: string) {
  const cookies = new Set<string>();
  let url = new URL(address);
  while (url.origin === provider.env.CRASHDEX_OIDC_ISSUER) {
    const reply = await fetch(url, { redirect: "manual", headers: { cookie: [...cookies].join("; ") } });
    for (const cookie of reply.headers.getSetCookie()) cookies.add(cookie.split(";")[0] ?? "");
    expect(reply.status, await reply.text()).toBe(303);
    url = new URL(reply.headers.get("location") ?? "", url);
  }
  return url.pathname + url.search;
}

async function signIn(person: Claims, { sameBrowser = true } = {}) {
  provider.person = person;
  const started = await call(start, { body: { next: "/reports" } });
  const { cookie, headers } = await call(callback, {
    method: "GET",
    path: await visitProvider(started.json.redirect),
    headers: sameBrowser ? { cookie: started.cookie } : {},
  });
  return {
    error: new URL(headers.get("location") ?? "", ORIGIN).searchParams.get("error"),
    viewer: await sessionViewer(db, new Headers({ host: HOST, cookie })),
  };
}

test("someone in an allowed domain becomes a reader, and stays one person when their address changes", async () => {
  const { viewer } = await signIn(ENGINEER);
  expect(viewer).toMatchObject({ email: "engineer@example.org", name: "An engineer", role: "reader" });
  expect((await signIn({ ...ENGINEER, email: "renamed@example.org" })).viewer).toEqual(viewer);
  expect(await db.user.count()).toBe(1);
  expect(await db.account.findMany()).toMatchObject([{ accessToken: null, idToken: null }]);
});

test("an address that the provider has not verified proves nothing, even an invited one", async () => {
  await invitePerson(db, { email: "admin@example.org", role: "admin" }, ORIGIN);
  const refused = { error: "email_not_found", viewer: null };
  expect(await signIn({ ...ENGINEER, email_verified: false })).toEqual(refused);
  expect(await signIn({ sub: "7", email: "admin@example.org" })).toEqual(refused);
  expect(await db.user.count()).toBe(1);
});

test("any other domain needs an invitation, which also gives the role", async () => {
  for (const email of ["a@notexample.org", "a@lab.example.org", "a@example.org.test"])
    expect(await signIn({ ...ENGINEER, email }), email).toEqual({ error: "signup_disabled", viewer: null });
  await invitePerson(db, { email: "a@example.com", role: "maintainer" }, ORIGIN);
  expect((await signIn({ ...ENGINEER, email: "a@example.com" })).viewer).toMatchObject({
    role: "maintainer",
  });
});

test("a removed person stays out until invited, and nobody brings in their name", async () => {
  await signIn(ENGINEER);
  await removePerson(db, "engineer@example.org");
  expect(await signIn(ENGINEER)).toEqual({ error: "signup_disabled", viewer: null });
  const namesake = await signIn({ ...ENGINEER, sub: "8", email: "other@example.org" });
  expect(namesake.viewer).toMatchObject({ name: "Person 1" });

  await invitePerson(db, { email: "engineer@example.org", role: "reader" }, ORIGIN);
  expect((await signIn(ENGINEER)).viewer).toMatchObject({ name: "An engineer" });
});

test("a removed person stays out under a new address", async () => {
  await signIn(ENGINEER);
  const renamed = { ...ENGINEER, email: "renamed@example.org" };
  await signIn(renamed);
  await removePerson(db, "engineer@example.org");
  expect(await signIn(renamed)).toEqual({ error: "signup_disabled", viewer: null });

  await invitePerson(db, { email: renamed.email, role: "reader" }, ORIGIN);
  expect((await signIn(renamed)).viewer).toMatchObject({ email: renamed.email });
});

test("whoever is given someone's former address does not get their account, unless an admin resets it", async () => {
  await invitePerson(db, { email: "engineer@example.org", role: "admin" }, ORIGIN);
  await signIn(ENGINEER);
  const successor = { ...ENGINEER, sub: "8" };
  expect(await signIn(successor)).toEqual({ error: "unable_to_link_account", viewer: null });

  await resetPassword(db, "engineer@example.org", ORIGIN);
  expect((await signIn(successor)).viewer).toMatchObject({ role: "admin" });
});

test("a callback in another browser signs nobody in", async () => {
  expect(await signIn(ENGINEER, { sameBrowser: false })).toEqual({ error: expect.any(String), viewer: null });
});

test("while the provider is down, that is said and passwords work", async () => {
  provider.isDown = true;
  const { headers } = await join(db, "admin", "admin");
  expect(await sessionViewer(db, new Headers({ host: HOST, ...headers }))).toMatchObject({ role: "admin" });
  expect(await call(start)).toMatchObject({
    status: 503,
    json: { error: { message: expect.stringContaining("does not answer") } },
  });
  provider.isDown = false;
  expect((await signIn(ENGINEER)).viewer).not.toBeNull();
});

test("settings that are incomplete, or name no domain, are refused", () => {
  expect(() => readSettings({ CRASHDEX_OIDC_DOMAINS: "example.org" })).toThrow("CRASHDEX_OIDC_ISSUER");
  expect(() => readSettings({ ...provider.env, CRASHDEX_OIDC_DOMAINS: "*" })).toThrow("such as example.org");
});
