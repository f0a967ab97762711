import { LRUCache } from "lru-cache";
import type { Reader } from "@/lib/db/client";
import type { Thread } from "@/lib/model/thread";
import { type Analysis, analyzeThread } from "@/lib/signature";
import { runJob } from "@/lib/workers/run-job";
import { loadThreads } from "./load-threads";

type Version = { slug: string; digest: string; bytes: number };
type Cache = LRUCache<string, Promise<Analysis | null>>;

const CACHED_BYTES = 60_000_000;

// Next evaluates a module once for each route bundle, so the one cache lives on globalThis.
const cache = ((globalThis as { crashdexAnalyses?: Cache }).crashdexAnalyses ??= new LRUCache({
  max: 500,
  maxSize: CACHED_BYTES,
}));

async function analyze(threads: Promise<Map<string, Thread>>, version: Version): Promise<Analysis | null> {
  const thread = (await threads).get(version.slug);
  return thread ? runJob("analyzeThread", analyzeThread, thread, version.bytes) : null;
}

/** Each slug's thread with its crashes, reproducers and pipelines, remembered until a copy changes. */
export async function loadAnalyses(reader: Reader, slugs: string[]): Promise<Map<string, Analysis>> {
  const versions = await reader.$queryRaw<Version[]>`
    SELECT slug, slug || md5(string_agg(digest, ' ' ORDER BY digest)) AS digest, sum(octet_length(content))::int AS bytes
    FROM "Copy" WHERE slug = ANY(${slugs}::text[]) GROUP BY slug`;
  const known = versions.map(({ digest }) => cache.get(digest));
  const missing = versions.filter((_, index) => !known[index]).map(({ slug }) => slug);
  const threads = loadThreads(reader, missing);
  const analyses = await Promise.all(
    versions.map((version, index) => {
      const analysis = known[index] ?? analyze(threads, version);
      cache.set(version.digest, analysis, { size: version.bytes });
      analysis.catch(() => cache.delete(version.digest));
      return analysis;
    }),
  );
  return new Map(versions.flatMap(({ slug }, index) => (analyses[index] ? [[slug, analyses[index]]] : [])));
}
