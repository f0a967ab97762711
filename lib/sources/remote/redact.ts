import { messageOf } from "@/lib/model/errors";
import { settings } from "@/lib/settings";
import type { SourceItem } from "../items";

// https://name:password@example.org/list/
const URL_CREDENTIALS = /(?<=:\/\/)[^\s/]{1,2000}@/g;

/** Text without the GitHub token or a URL's credentials, which a server or git may have echoed. */
export function redact(text: string): string {
  const token = settings().GITHUB_TOKEN?.trim();
  return (token ? text.replaceAll(token, "[token]") : text).replace(URL_CREDENTIALS, "");
}

/** A URL as it is shown. Its query is left out, since download links keep their secrets there. */
export function shownUrl(url: URL): string {
  return url.origin + url.pathname;
}

export function failure(name: string, error: unknown): SourceItem {
  return { type: "failure", name: redact(name), reason: redact(messageOf(error)) };
}
