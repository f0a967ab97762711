import { setTimeout as sleep } from "node:timers/promises";
import { Octokit, RequestError } from "octokit";
import { settings } from "@/lib/settings";
import { fetchWithin, under } from "../remote/fetch-within";
import { BACKOFF_MS, type RemoteOptions, RETRIES, USER_AGENT } from "../remote/options";
import { refuseIfServerIsPublic } from "../remote/public-place";
import { explainGithubError, GithubError, hasStatus, TIMED_OUT } from "./errors";
import { isGithubEnterprise } from "./location";
import { type Limit, limitIn, spentAllowance, waitOut } from "./rate-limits";
import { gaveUpOnQuery } from "./replies";
import type { Github, QueryOptions, Reply } from "./types";

// Later versions drop `merge_commit_sha`.
const API_VERSION = "2022-11-28";
const MAX_REPLY_BYTES = 100 * 1024 * 1024;

/** Octokit, held to the configured endpoints: no link or redirect can take the token elsewhere. */
export function connectGithub(options: RemoteOptions): Github {
  const readsOnlyPublic = !options.allowPrivate && !isGithubEnterprise();
  if (!readsOnlyPublic) refuseIfServerIsPublic();
  const token = settings().GITHUB_TOKEN?.trim();
  const hasToken = Boolean(token);
  const baseUrl = settings().GITHUB_API_URL.replace(/\/$/, "");
  const graphqlUrl = settings().GITHUB_GRAPHQL_URL ?? `${baseUrl.replace(/\/v3$/, "")}/graphql`;
  const scopes = [baseUrl, graphqlUrl].map((url) => under(new URL(url)));
  const bounds = { ...options, scope: (url: URL) => scopes.some((s) => s(url)), maxBytes: MAX_REPLY_BYTES };
  const silent = (): void => undefined;
  let lastReply: Reply | undefined;

  const octokit = new Octokit({
    auth: token,
    baseUrl,
    userAgent: USER_AGENT,
    log: { debug: silent, info: silent, warn: silent, error: silent },
    // These plugins wait where nobody can see or stop them, and repeat queries that timed out.
    retry: { enabled: false },
    throttle: { enabled: false },
    request: {
      // Read here, because Octokit takes a reply that breaks off for an empty one.
      fetch: async (url: string, init: RequestInit) => {
        const response = await fetchWithin(new Request(url, init), bounds);
        return new Response(response.body && (await response.arrayBuffer()), response);
      },
    },
  });

  async function sendOnce(route: string, parameters: object, waits: number): Promise<Reply | Limit> {
    try {
      const headers = { "x-github-api-version": API_VERSION };
      lastReply = await octokit.request(route, { ...parameters, headers });
      if (gaveUpOnQuery(lastReply)) throw new GithubError("unavailable", "GitHub gave up on the query.", 504);
      return limitIn(lastReply, waits) ?? lastReply;
    } catch (error) {
      options.signal?.throwIfAborted();
      const limit = error instanceof RequestError && error.response && limitIn(error.response, waits);
      if (limit) return limit;
      throw explainGithubError(error, hasToken);
    }
  }

  async function send(route: string, parameters: object, { hasFallback }: QueryOptions = {}): Promise<Reply> {
    const onlySpareLeft =
      options.spareRequests && lastReply && spentAllowance(lastReply, options.spareRequests);
    if (onlySpareLeft) await waitOut(onlySpareLeft, 0, { ...options, hasToken });
    for (let [waits, failures] = [0, 0]; ;) {
      try {
        const outcome = await sendOnce(route, parameters, waits);
        if ("status" in outcome) return outcome;
        await waitOut(outcome, waits++, { ...options, hasToken });
      } catch (error) {
        const mayPass = error instanceof GithubError && error.code === "unavailable";
        const isFinal = options.isImpatient || (hasFallback && hasStatus(error, ...TIMED_OUT));
        if (!mayPass || isFinal || ++failures > RETRIES) throw error;
        await sleep((options.backoffMs ?? BACKOFF_MS) * failures ** 2, undefined, { signal: options.signal });
      }
    }
  }

  return {
    hasToken,
    readsOnlyPublic,
    options,
    get: (path, query) => send(`GET ${path}`, { ...query }),
    postGraphql(query, variables, queryOptions) {
      // To some of GitHub's filters, null means "has none".
      const given = Object.entries(variables).filter(([, value]) => value !== null);
      return send(`POST ${graphqlUrl}`, { query, variables: Object.fromEntries(given) }, queryOptions);
    },
  };
}
