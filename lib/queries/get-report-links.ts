import type { FixJson } from "@/lib/contract/links";
import { familyOf } from "@/lib/compilers";
import type { Reader } from "@/lib/db/client";
import {
  buildTimeline,
  capitalized,
  type Counterpart,
  type HeldFix,
  judgeBuild,
  readRegression,
  type ReportLinks,
  sameRef,
  type ThreadFacts,
  toFixJson,
  wordStatus,
} from "@/lib/fixes";
import { projectOf } from "@/lib/model/keys";
import type { Thread } from "@/lib/model/thread";
import { analyzeThread } from "@/lib/signature";
import { noSuchReport } from "@/lib/store/find-report-row";
import { loadThreads } from "@/lib/store/load-threads";
import { placeBuild } from "@/lib/store/place-build";
import { getCounterparts } from "./get-counterparts";
import { loadFixStatus } from "@/lib/store/load-fix-statuses";
import { listLinks } from "./list-links";

/** Whether the build that crashed already had the fix that the report's group gives it. */
async function isSeenAgain(db: Reader, thread: Thread, fixes: HeldFix[]): Promise<boolean> {
  const groups = fixes.filter(({ via, status }) => via && status !== "reverted");
  const [crash] = groups.length > 0 ? analyzeThread(thread).crashes : [];
  if (!crash) return false;
  const asked = await placeBuild(db, crash.build, familyOf(crash.tool));
  return groups.every((fix) => judgeBuild(fix, asked) === "has");
}

/** A link to an upstream report does not make it the same bug, so its fix is only suggested here. */
function upstreamFixes(upstream: Counterpart[], isKnown: (fix: FixJson) => boolean): FixJson[] {
  return upstream.flatMap(({ key, fixes }) =>
    fixes.flatMap((fix) =>
      fix.status === "confirmed" && !isKnown(fix) ? { ...fix, status: "suggested" as const, via: key } : [],
    ),
  );
}

/** `thread` saves loading it again, for a caller that has it. */
export async function getReportLinks(db: Reader, slug: string, thread?: Thread): Promise<ReportLinks> {
  const [report, claims, fixStatus, links, own] = await Promise.all([
    db.report.findUnique({ where: { slug }, select: { key: true, groupSlug: true } }),
    db.threadClaims.findUnique({ where: { slug } }),
    loadFixStatus(db, slug),
    listLinks(db, slug),
    thread ?? loadThreads(db, [slug]).then((threads) => threads.get(slug)),
  ]);
  if (!report || !fixStatus || !own) throw noSuchReport(slug);
  const { key, status, fixes, workaround, rejected } = fixStatus;
  const { remark = null, backports = [] } = (claims?.facts ?? {}) as Partial<ThreadFacts>;
  const regression = readRegression(own);
  const counterparts = await getCounterparts(db, report, links);
  const isKnown = (fix: FixJson): boolean =>
    fixes.some(({ change }) => sameRef(change.ref, fix.ref)) || rejected.some((ref) => sameRef(ref, fix.ref));
  return {
    key,
    status,
    sentence: `${capitalized(wordStatus(fixStatus))}.`,
    seenAgain: await isSeenAgain(db, own, fixes),
    links,
    fixes: [...fixes.map(toFixJson), ...upstreamFixes(counterparts.upstream, isKnown)],
    timeline: buildTimeline({
      thread: own,
      project: projectOf(key),
      fixes,
      links,
      regression,
      remark,
      backports,
    }),
    regression,
    workaround,
    ...counterparts,
  };
}
