import { Octokit } from "octokit";
import { settings } from "@/lib/settings";
import { fetchWithin, under } from "../remote/fetch-within";
import { BACKOFF_MS, type RemoteOptions, USER_AGENT } from "../remote/options";
import { explainGithubError } from "./errors";
import { handleRateLimits } from "./rate-limits";

// Later versions drop `merge_commit_sha`.
const API_VERSION = "2022-11-28";
const MAX_REPLY_BYTES = 100 * 1024 * 1024;
const FINAL_STATUSES = [400, 401, 403, 404, 410, 422, 429, 451];

export type Reply = { data: unknown; headers: Record<string, string | number | undefined> };

export type Github = {
  /** GraphQL needs a token. */
  hasToken: boolean;
  options: RemoteOptions;
  /** `path` may be a whole URL, as in a `Link` header. */
  get: (path: string, query?: Record<string, string | number | undefined>) => Promise<Reply>;
  postGraphql: (query: string, variables: Record<string, unknown>) => Promise<Reply>;
};

/** Octokit, held to the configured endpoints: no link or redirect can take the token elsewhere. */
export function connectGithub(options: RemoteOptions): Github {
  const token = settings().GITHUB_TOKEN?.trim();
  const baseUrl = settings().GITHUB_API_URL.replace(/\/$/, "");
  const graphqlUrl = settings().GITHUB_GRAPHQL_URL ?? `${baseUrl.replace(/\/v3$/, "")}/graphql`;
  const scopes = [baseUrl, graphqlUrl].map((url) => under(new URL(url)));
  const bounds = { ...options, scope: (url: URL) => scopes.some((s) => s(url)), maxBytes: MAX_REPLY_BYTES };
  const limits = handleRateLimits(options, Boolean(token));
  const silent = (): void => undefined;

  const octokit = new Octokit({
    auth: token,
    baseUrl,
    userAgent: USER_AGENT,
    log: { debug: silent, info: silent, warn: silent, error: silent },
    retry: { doNotRetry: FINAL_STATUSES, retryAfterBaseValue: options.backoffMs ?? BACKOFF_MS },
    throttle: limits.throttle,
    request: {
      // Read here, because Octokit takes a reply that breaks off for an empty one, and would not try again.
      fetch: async (url: string, init: RequestInit) => {
        const response = await fetchWithin(new Request(url, init), bounds);
        return new Response(response.body && (await response.arrayBuffer()), response);
      },
    },
  });

  async function send(route: string, parameters: Record<string, unknown>): Promise<Reply> {
    const headers = { "x-github-api-version": API_VERSION };
    try {
      return await limits.around(() => octokit.request(route, { ...parameters, headers }));
    } catch (error) {
      options.signal?.throwIfAborted();
      throw explainGithubError(error, Boolean(token));
    }
  }

  return {
    hasToken: Boolean(token),
    options,
    get: (path, query) => send(`GET ${path}`, { ...query }),
    postGraphql: (query, variables) => send(`POST ${graphqlUrl}`, { query, variables }),
  };
}
