import { LRUCache } from "lru-cache";
import type { Reader } from "@/lib/db/client";
import { count } from "@/lib/model/count";
import { describeDuration } from "@/lib/sources/remote/duration";
import { isStale, listSources, type SourceView } from "@/lib/store/list-sources";

const PROJECTS_NAMED = 3;
// Counting scans every report, and each lookup asks. Past this many, the counts are kept for a while.
const COUNTED_EACH_TIME = 5_000;
const KEEP_COUNTS_MS = 5 * 60_000;

type ProjectCount = { project: string | null; isExample: boolean; reports: number; crashes: number };

const recentCounts = new LRUCache<Reader, ProjectCount[]>({ max: 4, ttl: KEEP_COUNTS_MS });

type Coverage = { summary: string; warnings: string[] };

const list = new Intl.ListFormat("en-GB");

/** What a lookup was compared with, and the reasons why "no match" might not mean "new". */
export async function getCoverage(db: Reader): Promise<Coverage> {
  const [projects, sources, setAside] = await Promise.all([
    countProjects(db),
    listSources(db),
    db.unread.count({ where: { failedUnder: { not: null } } }),
  ]);
  const real = projects.filter((row) => !row.isExample).sort((a, b) => b.reports - a.reports);
  const warnings = sources.flatMap(warningsAbout);
  if (setAside > 0)
    warnings.push(`${count(setAside, "report")} could not be read. \`crashdex reindex\` says why.`);
  if (projects.length === 0) return { summary: "Nothing is indexed yet.", warnings };

  const reports = projects.reduce((sum, row) => sum + row.reports, 0);
  const crashes = projects.reduce((sum, row) => sum + row.crashes, 0);
  if (real.length === 0) warnings.push("Only the example reports are indexed.");
  else if (sources.every((source) => source.kind === "git")) {
    warnings.push("No tracker or list is synced, so only the reports that were imported are known.");
  }
  const from = describeProjects(real.map((row) => row.project));
  const summary = `${count(reports, "report")}${from} ${reports === 1 ? "is" : "are"} indexed, ${crashes.toLocaleString("en-US")} with a crash.`;
  return { summary, warnings };
}

async function countProjects(db: Reader): Promise<ProjectCount[]> {
  const recent = recentCounts.get(db);
  if (recent) return recent;
  const rows = await db.report.groupBy({
    by: ["project", "isExample"],
    _count: { _all: true, kind: true },
    orderBy: { project: "asc" },
  });
  const counts = rows.map(({ _count, ...row }) => ({ ...row, reports: _count._all, crashes: _count.kind }));
  if (counts.reduce((sum, row) => sum + row.reports, 0) > COUNTED_EACH_TIME) recentCounts.set(db, counts);
  return counts;
}

function describeProjects(projects: (string | null)[]): string {
  const named = projects.filter((project) => project !== null).slice(0, PROJECTS_NAMED);
  if (named.length === 0) return "";
  return ` from ${list.format(projects.length > named.length ? [...named, "elsewhere"] : named)}`;
}

function warningsAbout({ name, kind, options, syncedAt, lastRun }: SourceView): string[] {
  const subject = kind === "git" ? `the git history of ${options.repo ?? name}` : name;
  if (!syncedAt) return [`The first sync of ${subject} has not ${lastRun ? "finished" : "started"}.`];
  const age = describeDuration((Date.now() - Date.parse(syncedAt)) / 1000);
  const labelled = options.labels && `labelled ${options.labels.join(" or ")}`;
  const recent = options.since && `active since ${options.since.slice(0, 10)}`;
  const limits = [labelled, recent].filter(Boolean).join(" and ");
  return [
    (isStale(syncedAt) || lastRun?.error) && `The last complete sync of ${subject} was ${age} ago.`,
    lastRun?.failed && `${count(lastRun.failed, "item")} of ${subject} could not be read.`,
    limits && `Of ${subject}, only reports ${limits} are synced.`,
  ].filter((warning): warning is string => Boolean(warning));
}
