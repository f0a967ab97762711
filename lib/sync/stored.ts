import type { Database } from "@/lib/db/client";
import { issueKey, parseIssueKey, slugOf, sortKeyOf } from "@/lib/model/keys";
import type { Attachment } from "@/lib/model/thread";
import { loadThreads } from "@/lib/store/load-threads";

export async function storedNumbers(db: Database, repo: string, above: number): Promise<number[]> {
  const reports = await db.report.findMany({
    where: {
      project: repo.toLowerCase(),
      isExample: false,
      sortKey: { gt: sortKeyOf(issueKey(repo, above)) },
    },
    select: { slug: true },
  });
  return reports.flatMap(({ slug }) => parseIssueKey(slug)?.number ?? []);
}

/** Each file once, though several mails of a thread may link to it. */
export async function storedAttachments(db: Database, key: string): Promise<Attachment[]> {
  const thread = (await loadThreads(db, [slugOf(key)])).get(slugOf(key));
  const files = thread?.posts.flatMap((post) => post.attachments ?? []) ?? [];
  return [...new Map(files.map((file) => [`${file.url} ${file.name}`, file])).values()];
}
