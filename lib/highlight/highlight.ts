import { createHash } from "node:crypto";
import { LRUCache } from "lru-cache";
import { runJob } from "@/lib/workers/run-job";
import { type Code, markText } from "./mark-text";

const cache = new LRUCache<string, string, Code>({
  max: 5_000,
  maxSize: 16_000_000,
  sizeCalculation: (spans) => spans.length + 1,
  ignoreFetchAbort: true,
  fetchMethod: (_key, _stale, { context }) => runJob("markText", markText, context),
});

/** The spans for `text`, in the form that `decodeSpans` reads. An unknown language gets none. */
export function highlight(text: string, language: string): Promise<string> {
  const key = createHash("sha256").update(`${language}\n${text}`).digest("base64");
  return cache.forceFetch(key, { context: { text, language } });
}
