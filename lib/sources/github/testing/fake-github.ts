import { onTestFinished } from "vitest";
import { settings } from "@/lib/settings";
import { type Answer, type Asked, serve } from "../../remote/testing/server";
import { answerGraphql } from "./graphql";
import { Model } from "./model";
import { checkExchange } from "./openapi";
import { answerRest } from "./rest";

export const TOKEN = "test-token-0123456789";

export function json(value: unknown, status = 200, headers: Record<string, string> = {}): Answer {
  return { status, headers: { "content-type": "application/json", ...headers }, body: JSON.stringify(value) };
}

export const isQuery = (name: string) => (asked: Asked) => asked.body.includes(`query ${name}(`);

/** A GitHub on loopback that the settings point to until the test ends. `enterprise` serves it under /api. */
export async function startGithub({ token = TOKEN as string | null, enterprise = false } = {}) {
  const model = new Model();
  const [restRoot, graphqlPath] = enterprise ? ["/api/v3", "/api/graphql"] : ["", "/graphql"];

  const site = await serve(async ({ url, headers, body }) => {
    const date = new Date(model.now).toUTCString();
    const hasToken = headers.authorization === `token ${TOKEN}`;
    if (!hasToken && (headers.authorization || url.pathname === graphqlPath))
      return json({ message: "Bad credentials" }, 401);
    if (url.pathname === graphqlPath) return json(await answerGraphql(model, body), 200, { date });

    if (headers["x-github-api-version"] !== "2022-11-28") throw new Error("The API version is not pinned.");
    const reply = answerRest(model, url.pathname.slice(restRoot.length), url.searchParams, hasToken);
    checkExchange(reply.route, url.searchParams, reply.status, reply.json);
    const next = new URL(url);
    next.searchParams.set("after", reply.next ?? "");
    return json(reply.json, reply.status, {
      date,
      ...(reply.next && { link: `<${next.href}>; rel="next"` }),
      ...(reply.location && { location: url.origin + restRoot + reply.location }),
    });
  });

  const before = { GITHUB_TOKEN: undefined, GITHUB_GRAPHQL_URL: undefined, ...settings() };
  const env = { GITHUB_API_URL: site.origin + restRoot, GITHUB_GRAPHQL_URL: "", GITHUB_TOKEN: token ?? "" };
  Object.assign(settings(), env, { GITHUB_GRAPHQL_URL: undefined });
  onTestFinished(() => void Object.assign(settings(), before));
  return { model, site, env };
}
