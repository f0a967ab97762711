import { parseIssueKey } from "@/lib/model/keys";
import { filterText } from "./filter-names";

/** `llvm/llvm-project/12345` for an issue, and one escaped segment for any other key. */
function keyPath(key: string): string {
  const issue = parseIssueKey(key);
  return issue ? `${issue.repo}/${issue.number}` : encodeURIComponent(key);
}

/** The key in the segments of a `[...key]` route. */
export function keyFromSegments(segments: string[]): string {
  const [owner, repo, number] = segments;
  if (segments.length === 3 && /^\d+$/.test(number ?? "")) return `${owner}/${repo}#${number}`;
  return decodeURIComponent(segments.join("/"));
}

export const reportPath = (key: string): string => `/reports/${keyPath(key)}`;

/** From a report's page to one of its posts. The opening post is on every page of the thread. */
export const postHref = (post: number): string => (post === 0 ? "#post-0" : `?post=${post}#post-${post}`);
export const groupPath = (key: string): string => `/groups/${keyPath(key)}`;

export const commitPath = (hash: string): string => `/commits/${encodeURIComponent(hash)}`;

export const comparePath = (left: string, right: string): string =>
  `/compare?${new URLSearchParams({ left, right })}`;

export const searchPath = (q: string): string => `/reports?${new URLSearchParams({ q })}`;

/** The search for one filter, such as every report with this frame. */
export function filterPath(name: string, value: string): string {
  return searchPath(filterText(name, value));
}
