import type { Database } from "@/lib/db/client";
import { type Excerpt, findExcerpt, findHits, type Phrase } from "@/lib/search";
import { loadThreads } from "@/lib/store/load-threads";
import type { ReportRow } from "./search/report-rows";

const LARGEST_THREAD_BYTES = 200_000;
/** About the characters that a row shows before it cuts them off. */
const SEEN = { title: 100, message: 36 };

/** By slug, for each row whose title and message do not show why it was found. Huge threads get none. */
export async function findExcerpts(
  db: Database,
  rows: ReportRow[],
  phrases: Phrase[],
): Promise<Map<string, Excerpt>> {
  const rarestFirst = phrases.toSorted((a, b) => b.words.join().length - a.words.join().length);
  const unseen = new Map(
    rows.flatMap(({ slug, title, message }) => {
      const seen = `${title.slice(0, SEEN.title)}\n${message?.slice(0, SEEN.message) ?? ""}`;
      const phrase = rarestFirst.find((one) => findHits(seen, [one]).length === 0);
      return phrase ? [[slug, phrase]] : [];
    }),
  );
  if (unseen.size === 0) return new Map();
  const small = await db.$queryRaw<{ slug: string }[]>`
    SELECT slug FROM "Copy" WHERE slug = ANY(${[...unseen.keys()]}::text[])
    GROUP BY slug HAVING sum(octet_length(content)) <= ${LARGEST_THREAD_BYTES}::int`;
  const threads = await loadThreads(
    db,
    small.map(({ slug }) => slug),
  );
  return new Map(
    [...unseen].flatMap(([slug, phrase]) => {
      const thread = threads.get(slug);
      const excerpt = thread && findExcerpt(thread, phrase);
      return excerpt ? [[slug, excerpt]] : [];
    }),
  );
}
