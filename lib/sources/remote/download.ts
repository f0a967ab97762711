import ky, { HTTPError } from "ky";
import { CrashdexError, isCrashdexError, messageOf } from "@/lib/model/errors";
import { describeDuration, describeWait } from "./duration";
import { type Bounds, fetchWithin } from "./fetch-within";
import { BACKOFF_MS, type RemoteOptions, RETRIES, USER_AGENT } from "./options";

/** For an index or another page that only points to mail. */
export const PAGE_BYTES = 10 * 1024 * 1024;

const LONGEST_WAIT_S = { announced: 5 * 60, silent: 10 };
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
  const { method = "get", validators, signal, onWait, backoffMs = BACKOFF_MS } = options;
  let isWaiting = false;

  /** False for a wait so long that failing, and saying when to come back, serves better. */
  function acceptWait(seconds: number): boolean {
    if (seconds > LONGEST_WAIT_S[onWait ? "announced" : "silent"]) return false;
    isWaiting = true;
    onWait?.(`${url.host} is busy: ${describeWait(seconds)}.`);
    return true;
  }

  try {
    const response = await ky(url, {
      method,
      signal,
      timeout: false,
      fetch: (request) => {
        if (isWaiting) onWait?.(null);
        isWaiting = false;
        return fetchWithin(new Request(request), options);
      },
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
        maxRetryAfter: LONGEST_WAIT_S.announced * 1000,
        shouldRetry({ error }) {
          const seconds = retryAfter(error);
          const isFinal = isCrashdexError(error) || signal?.aborted || (seconds && !acceptWait(seconds));
          // Undefined leaves the choice to ky, which goes by the status.
          return isFinal ? false : undefined;
        },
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

/** The seconds for which a busy server asks to be left alone. The header holds those, or a date. */
function retryAfter(error: unknown): number | null {
  if (!(error instanceof HTTPError) || ![429, 503].includes(error.response.status)) return null;
  const header = error.response.headers.get("retry-after") ?? "";
  const seconds = /^\d+$/.test(header) ? Number(header) : (Date.parse(header) - Date.now()) / 1000;
  return seconds > 0 ? seconds : null;
}

function explain(url: URL, error: unknown): CrashdexError {
  if (isCrashdexError(error)) return error;
  if (error instanceof HTTPError) {
    const { status, statusText } = error.response;
    const code = status >= 500 || status === 429 ? "unavailable" : "invalid-input";
    const answered = `${url.host} answered ${`${status} ${statusText}`.trim()}`;
    const seconds = retryAfter(error);
    if (!seconds) return new CrashdexError(code, `${answered}.`);
    return new CrashdexError(
      "rate-limited",
      `${answered}, and asks to be tried again in ${describeDuration(seconds)}.`,
    );
  }
  const cause = error instanceof Error ? (error.cause ?? error) : error;
  return new CrashdexError("unavailable", `Could not read from ${url.host}: ${messageOf(cause)}.`);
}
