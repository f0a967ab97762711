import { CrashdexError } from "@/lib/model/errors";
import { megabytes } from "@/lib/model/limits";
import { TIMEOUT_MS } from "./options";
import { shownUrl } from "./redact";

const REDIRECTS = new Set([301, 302, 303, 307, 308]);
const MAX_REDIRECTS = 5;

/** The addresses that a reader may ask for. */
export type Scope = (url: URL) => boolean;

export type Bounds = { scope: Scope; maxBytes: number; timeoutMs?: number; signal?: AbortSignal };

/** `base`, and everything under it if it ends in a slash. A site may move from http to https, never back. */
export function under(base: URL): Scope {
  return (url) =>
    (url.origin === base.origin || (url.protocol === "https:" && url.host === base.host)) &&
    (url.pathname === base.pathname || url.pathname.startsWith(base.pathname.replace(/\/?$/, "/")));
}

/** `fetch`, for requests that stay in scope through every redirect, and replies bounded in size and silence. */
export async function fetchWithin(request: Request, bounds: Bounds): Promise<Response> {
  const { method, headers } = request;
  const body = request.body && (await request.arrayBuffer());
  const watch = watchSilence(bounds);
  let url = new URL(request.url);
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    if (!bounds.scope(url) || url.username || url.password) throw outOfScope(url);
    const response = await watch.during(
      fetch(url, { method, headers, body, redirect: "manual", signal: watch.signal }),
    );
    const location = response.headers.get("location");
    if (!REDIRECTS.has(response.status) || !location) return bounded(response, watch, bounds.maxBytes);
    await response.body?.cancel();
    url = new URL(location, url);
  }
  throw new CrashdexError("invalid-input", `More than ${MAX_REDIRECTS} redirects.`);
}

function outOfScope(url: URL): CrashdexError {
  const message = `The server points to ${shownUrl(url)}, which is outside the source and was not fetched. If the source has moved, name its new address.`;
  return new CrashdexError("forbidden", message);
}

type Watch = { signal: AbortSignal; during: <T>(reply: Promise<T>) => Promise<T> };

/** Only time spent waiting for the server counts, so a long download that keeps coming is fine. */
function watchSilence({ timeoutMs = TIMEOUT_MS, signal }: Bounds): Watch {
  const controller = new AbortController();
  const giveUp = (): void => controller.abort(new Error(`no answer for ${timeoutMs / 1000} s`));
  const stop = (): void => controller.abort(new DOMException("Stopped", "AbortError"));
  return {
    signal: controller.signal,
    during: async (reply) => {
      const timer = setTimeout(giveUp, timeoutMs);
      if (signal?.aborted) stop();
      signal?.addEventListener("abort", stop);
      try {
        return await reply;
      } finally {
        clearTimeout(timer);
        signal?.removeEventListener("abort", stop);
      }
    },
  };
}

export function tooLarge(maxBytes: number): CrashdexError {
  return new CrashdexError("too-large", `The reply is over the limit of ${megabytes(maxBytes)}.`);
}

function bounded(response: Response, watch: Watch, maxBytes: number): Response {
  const reader = response.body?.getReader();
  if (!reader) return response;
  let size = 0;
  const body = new ReadableStream<Uint8Array>(
    {
      pull: async (controller) => {
        const { done, value } = await watch.during(reader.read());
        if (done) return controller.close();
        size += value.length;
        if (size <= maxBytes) return controller.enqueue(value);
        await reader.cancel();
        throw tooLarge(maxBytes);
      },
      cancel: () => reader.cancel(),
    },
    { highWaterMark: 0 },
  );
  return new Response(body, response);
}
