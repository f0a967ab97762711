import { CrashdexError } from "@/lib/model/errors";
import { settings } from "@/lib/settings";

/** The address that links and sign-in redirects point at. */
export function publicOrigin(headers: Headers): string {
  const { CRASHDEX_URL, CRASHDEX_TRUST_PROXY } = settings();
  const isHttps = CRASHDEX_TRUST_PROXY && headers.get("x-forwarded-proto") === "https";
  const url = URL.parse(CRASHDEX_URL ?? `${isHttps ? "https" : "http"}://${headers.get("host") ?? ""}`);
  if (!url) throw new CrashdexError("invalid-input", "The request has no valid Host header.");
  return url.origin;
}

/**
 * Browsers say where a request came from, and a page cannot forge either header. A script sends neither.
 * Another port of the same host is another site here, though cookies reach it.
 */
export function refuseCrossSite(headers: Headers): void {
  const site = headers.get("sec-fetch-site");
  const origin = headers.get("origin");
  const isOwn = site
    ? site === "same-origin"
    : origin === null || origin === publicOrigin(headers) || URL.parse(origin)?.host === headers.get("host");
  if (!isOwn) throw new CrashdexError("forbidden", "Requests from other sites are refused.");
}
