import type { Database } from "@/lib/db/client";
import { importItems, type ImportSummary } from "@/lib/ingest/import-items";
import { CrashdexError } from "@/lib/model/errors";
import { githubSite, parseGithubLocation } from "@/lib/sources/github/location";
import type { SourceItem } from "@/lib/sources/items";
import { readUrl } from "@/lib/sources/read-url";
import { deletedSlugs } from "@/lib/store/active-decisions";
import { resolveSlugs } from "@/lib/store/resolve-slugs";
import { findLoss, type Loss } from "./find-loss";

export type ImportResult = ImportSummary & {
  /** The first few, to link to. */
  reports: { key: string; title: string }[];
  /** Those of the first few that a maintainer had deleted, and that stay so. */
  deleted: string[];
  /** Issue pages that were not imported, because they hold less than the stored copy. */
  heldBack: Loss[];
};

const LISTED = 20;

/** An import from the browser, with what its page shows afterwards. `asksFirst` holds back shorter pages. */
export async function importReports(
  db: Database,
  items: AsyncIterable<SourceItem>,
  { asksFirst = false } = {},
): Promise<ImportResult> {
  const heldBack: Loss[] = [];
  const keys = new Set<string>();
  async function* noted(): AsyncIterable<SourceItem> {
    for await (const item of items) {
      const thread = item.type === "thread" ? item.thread : null;
      const loss = asksFirst && thread?.origin === "page" && (await findLoss(db, thread));
      if (thread && !loss && keys.size < LISTED) keys.add(thread.key);
      if (loss) heldBack.push(loss);
      else yield item;
    }
  }
  const summary = await importItems(db, noted());
  const slugs = [...(await resolveSlugs(db, keys)).values()];
  const reports = await db.report.findMany({
    where: { slug: { in: slugs } },
    select: { key: true, title: true },
    orderBy: { sortKey: "asc" },
  });
  const deleted = [...(await deletedSlugs(db, slugs))];
  return { ...summary, failures: summary.failures.slice(0, LISTED), reports, deleted, heldBack };
}

/** Only an issue on the operator's GitHub: a maintainer cannot make the server fetch any other address. */
export function readIssueAddress(address: string): AsyncIterable<SourceItem> {
  const location = parseGithubLocation(address);
  const site = githubSite();
  if (location?.number) return readUrl(`${site}/${location.repo}/issues/${location.number}`);
  throw new CrashdexError(
    "invalid-input",
    `Give one issue, as ${site}/OWNER/REPO/issues/N. An admin adds a whole repository or archive under Sources.`,
  );
}
