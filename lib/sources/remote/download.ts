import ky, { HTTPError } from "ky";
import { CrashdexError, isCrashdexError, messageOf } from "@/lib/model/errors";
import { type Bounds, fetchWithin } from "./fetch-within";
import { BACKOFF_MS, type RemoteOptions, USER_AGENT } from "./options";

/** For an index or another page that only points to mail. */
export const PAGE_BYTES = 10 * 1024 * 1024;

const RETRIES = 3;
const LONGEST_RETRY_AFTER_MS = 5 * 60 * 1000;
const NOT_MODIFIED = 304;
const MISSING = new Set([404, 410]);

/** What lets a server answer "not modified" next time. */
export type Validators = { etag?: string; lastModified?: string };

export type Download<T> =
  { status: "ok"; content: T; validators: Validators } | { status: "unchanged" } | { status: "missing" };

type DownloadOptions = Bounds & RemoteOptions & { method?: "get" | "post"; validators?: Validators };

/** One polite request: conditional where it can be, and tried again, later each time, if the server is busy. */
export async function download<T>(
  url: URL,
  read: (response: Response) => Promise<T>,
  options: DownloadOptions,
): Promise<Download<T>> {
  const { method = "get", validators, signal, backoffMs = BACKOFF_MS } = options;
  try {
    const response = await ky(url, {
      method,
      signal,
      timeout: false,
      fetch: (request) => fetchWithin(new Request(request), options),
      headers: {
        "user-agent": USER_AGENT,
        "if-none-match": validators?.etag,
        "if-modified-since": validators?.lastModified,
      },
      throwHttpErrors: (status) => status !== NOT_MODIFIED && !MISSING.has(status),
      retry: {
        limit: RETRIES,
        methods: [method],
        delay: (attempt) => backoffMs * attempt ** 2,
        maxRetryAfter: LONGEST_RETRY_AFTER_MS,
        shouldRetry: ({ error }) => (isCrashdexError(error) || signal?.aborted ? false : undefined),
      },
    });
    if (response.ok)
      return { status: "ok", content: await read(response), validators: validatorsOf(response) };
    await response.body?.cancel();
    return { status: response.status === NOT_MODIFIED ? "unchanged" : "missing" };
  } catch (error) {
    signal?.throwIfAborted();
    throw explain(url, error);
  }
}

export async function readBytes(response: Response): Promise<Uint8Array> {
  return new Uint8Array(await response.arrayBuffer());
}

export function notFound(): CrashdexError {
  return new CrashdexError("not-found", "The server has nothing at this address.");
}

function validatorsOf({ headers }: Response): Validators {
  return { etag: headers.get("etag") ?? undefined, lastModified: headers.get("last-modified") ?? undefined };
}

function explain(url: URL, error: unknown): CrashdexError {
  if (isCrashdexError(error)) return error;
  if (error instanceof HTTPError) {
    const { status, statusText } = error.response;
    const code = status >= 500 || status === 429 ? "unavailable" : "invalid-input";
    return new CrashdexError(code, `${url.host} answered ${`${status} ${statusText}`.trim()}.`);
  }
  const cause = error instanceof Error ? (error.cause ?? error) : error;
  return new CrashdexError("unavailable", `Could not read from ${url.host}: ${messageOf(cause)}.`);
}
