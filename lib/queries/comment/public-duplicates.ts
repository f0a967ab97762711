import { statusLabel } from "@/lib/claims";
import type { Reader } from "@/lib/db/client";
import type { Report } from "@/lib/db/generated/client";
import { parseIssueKey, slugOf } from "@/lib/model/keys";
import type { Thread } from "@/lib/model/thread";
import { confirmedFixes, type FixStatus, toFixJson } from "@/lib/releases";
import { loadFixStatuses } from "@/lib/store/load-fix-statuses";
import { hashIn, isPublicCommit, isPublicRefName } from "@/lib/store/public-commits";
import type { CommentDuplicate } from "@/lib/wording";
import { loadReadable } from "./load-readable";

/** Whether a public clone has the commit, or one of these threads names the change. */
async function isPublicFix(db: Reader, ref: string, threads: Thread[]): Promise<boolean> {
  const [hash, pullRequest] = [hashIn(ref), parseIssueKey(slugOf(ref))];
  if (hash && (await isPublicCommit(db, hash))) return true;
  if (threads.some(({ key }) => pullRequest && parseIssueKey(slugOf(key))?.repo === pullRequest.repo))
    return true;
  // Events of other kinds tell what forks did, private ones too.
  const said = threads.map(({ posts, events }) => [posts, events.filter(({ type }) => type === "closed")]);
  return JSON.stringify(said).includes(hash?.slice(0, 7) ?? ref);
}

async function publicFix(db: Reader, status: FixStatus, threads: Thread[]): Promise<CommentDuplicate["fix"]> {
  for (const fix of confirmedFixes(status).toReversed()) {
    const { ref, release, repo } = toFixJson(fix);
    if (!(await isPublicFix(db, ref, threads))) continue;
    // With a clone, a release is one of its tags, and a fork has tags of its own.
    const isFromClone = repo !== null && (await db.repository.count({ where: { repo } })) > 0;
    const isShown = release !== null && (!isFromClone || (await isPublicRefName(db, release)));
    return { ref, release: isShown ? release : null };
  }
  return null;
}

/** What a comment on `report` may say of its duplicates. */
export async function publicDuplicates(
  db: Reader,
  report: Report,
  slugs: string[],
): Promise<CommentDuplicate[]> {
  const { isExample } = report;
  const rows = await db.report.findMany({
    where: { slug: { in: slugs }, isExample, project: { not: null } },
    orderBy: { sortKey: "asc" },
  });
  const statuses = await loadFixStatuses(db, slugs);
  const tellers = [...statuses.values()]
    .flatMap(confirmedFixes)
    .flatMap(({ via }) => (via ? slugOf(via) : []));
  const readable = await loadReadable(db, report, [...slugs, ...tellers]);
  const threads = readable.map(({ thread }) => thread);

  const duplicates: CommentDuplicate[] = [];
  for (const { slug, key, title, state } of rows) {
    const status = statuses.get(slug);
    if (!status || !readable.some((one) => one.slug === slug)) continue;
    // The thread already knows its own duplicates.
    if (status.original && slugOf(status.original.key) === report.slug) continue;
    const fix = await publicFix(db, status, threads);
    // Even that there is a fix may be known only from a fork, so the tracker's own word stands in.
    const said = status.fixes.length > 0 ? (state ?? "unknown") : status.status;
    duplicates.push({ key, title, status: statusLabel(said), fix });
  }
  return duplicates;
}
