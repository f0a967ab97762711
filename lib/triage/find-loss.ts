import type { Reader } from "@/lib/db/client";
import type { Post, Thread } from "@/lib/model/thread";
import { combineThreads } from "@/lib/store/combine-copies";
import { readCopy, toCopy } from "@/lib/store/copy";
import { mergeCopies } from "@/lib/store/merge-copies";
import { resolveSlug } from "@/lib/store/resolve-slugs";

/** What a report would no longer show after an import. */
export type Loss = {
  key: string;
  comments: number;
  /** Closings, mentions and duplicate marks. */
  events: number;
  /** For the first few posts that go or are cut, how the missing text starts. */
  quotes: { author: string | null; text: string }[];
};

const QUOTED_POSTS = 5;
const QUOTED_CHARACTERS = 160;

const linesOf = ({ body }: Post): string[] =>
  body
    .split("\n")
    .map((line) => line.replace(/\s+/g, " ").trim())
    .filter(Boolean);
const lengthOf = ({ posts }: Thread): number => posts.flatMap(linesOf).join("").length;

/** Null unless importing `incoming` would leave its report with less. */
export async function findLoss(db: Reader, incoming: Thread): Promise<Loss | null> {
  const slug = await resolveSlug(db, incoming.key);
  const held = (await db.copy.findMany({ where: { slug } })).map(({ content }) => readCopy(content));
  const next = toCopy(incoming).thread;
  const before = mergeCopies(slug, held);
  const after = mergeCopies(slug, [
    ...held.filter(({ origin }) => origin !== next.origin),
    held
      .filter(({ origin }) => origin === next.origin)
      .reduce((copy, old) => combineThreads(old, copy), next),
  ]);
  if (!before || !after) return null;
  const comments = Math.max(0, before.posts.length - after.posts.length);
  const events = Math.max(0, before.events.length - after.events.length);
  if (comments + events === 0 && lengthOf(after) >= lengthOf(before)) return null;
  const kept = new Set(after.posts.flatMap(linesOf));
  const quotes = before.posts.flatMap((post) => {
    const text = linesOf(post)
      .filter((line) => !kept.has(line))
      .join(" ");
    return text ? { author: post.author, text: text.slice(0, QUOTED_CHARACTERS) } : [];
  });
  return { key: before.key, comments, events, quotes: quotes.slice(0, QUOTED_POSTS) };
}
