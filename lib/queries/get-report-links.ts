import { projectOf } from "@/lib/contract/keys";
import type { FixJson } from "@/lib/contract/links";
import { familyOf } from "@/lib/crash/facts/build";
import type { Reader } from "@/lib/db/client";
import { analyzeThread } from "@/lib/ingest/analyze-thread";
import { toFixJson } from "@/lib/links/fix-json";
import { judgeBuild } from "@/lib/links/judge-build";
import { sameRef } from "@/lib/links/refs";
import { readRegression } from "@/lib/links/regression";
import type { Counterpart, ReportLinks } from "@/lib/links/report-links";
import { buildTimeline } from "@/lib/links/timeline";
import type { HeldFix, ThreadFacts } from "@/lib/links/types";
import { capitalized } from "@/lib/links/word-fix";
import { wordStatus } from "@/lib/links/word-status";
import type { Thread } from "@/lib/sources/thread";
import { noSuchReport } from "./find-report-row";
import { getCounterparts } from "./get-counterparts";
import { getStanding, isRejected } from "./get-standing";
import { listLinks } from "./list-links";
import { loadThreads } from "./load-threads";
import { placeBuild } from "./place-build";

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
  const [report, claims, standing, links, own] = await Promise.all([
    db.report.findUnique({ where: { slug }, select: { key: true, groupSlug: true } }),
    db.threadClaims.findUnique({ where: { slug } }),
    getStanding(db, slug),
    listLinks(db, slug),
    thread ?? loadThreads(db, [slug]).then((threads) => threads.get(slug)),
  ]);
  if (!report || !standing || !own) throw noSuchReport(slug);
  const { key, status, fixes, workaround, rejected } = standing;
  const { remark = null, backports = [] } = (claims?.facts ?? {}) as Partial<ThreadFacts>;
  const regression = readRegression(own);
  const counterparts = await getCounterparts(db, report, links);
  const isKnown = (fix: FixJson): boolean =>
    fixes.some(({ change }) => sameRef(change.ref, fix.ref)) ||
    isRejected([fix.ref, ...fix.spellings], rejected);
  return {
    key,
    status,
    sentence: `${capitalized(wordStatus(standing))}.`,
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
