import { parseVersion, startsWithNumbers } from "@/lib/compilers";
import type { ReleaseSummary } from "@/lib/contract/releases";
import { type Database, Prisma } from "@/lib/db/client";
import { groupBy } from "@/lib/model/group-by";
import {
  bugOf,
  confirmedFixes,
  findingOf,
  findReleaseTarget,
  firstFixedReleases,
  type FixStatus,
  isOnLine,
  type ReleaseTarget,
  stateInTarget,
} from "@/lib/releases";
import { parseQuery } from "@/lib/search";
import { loadFixStatuses } from "@/lib/store/load-fix-statuses";
import { releaseSummaries } from "@/lib/wording";
import { listMissingFixes, type MissingFixes } from "../backports/list-missing-fixes";
import { componentsIn } from "../comment/suggest-labels";
import { cachedBriefly } from "../search/cached-briefly";
import { selectedEntries } from "../search/entry-sql";
import { type ReportRow, reportRowsById } from "../search/report-rows";
import { runIndexed } from "../search/run-indexed";
import { type Line, linesOf, listReleasingRepos, regressionsSearch, type ReleasingRepo } from "./list-lines";

export type ListedBug = { report: ReportRow; releases: ReleaseSummary[] };

/** A search, how many reports it finds, and how many of those were read. */
export type Sampled = { q: string; total: number; read: number };

/** `total` counts what `bugs` may show only the start of. */
export type BugList = { name: string; total: number; bugs: ListedBug[] };

export type ReleaseView = {
  repo: string;
  line: Line;
  /** What the states are about: one release, or the tip of its line. */
  name: string;
  isLine: boolean;
  regressions: Sampled & { bugs: ListedBug[] };
  /** `unknown` counts those that may or may not affect it. */
  open: Sampled & { affected: number; unknown: number; components: BugList[] };
  /** By the release that brought the fix. */
  fixed: Sampled & { releases: BugList[] };
  missing: MissingFixes;
};

type Sample = Sampled & { bugs: { report: ReportRow; status: FixStatus }[] };

/** States are worked out and not stored, so a page reads at most this many open reports, and as many fixed ones. */
const MOST_READ = 500;
const REGRESSIONS_LISTED = 10;
const LISTED = 50;

/** Up to `most` of a search's reports: those that `first` finds too, then those nearest to the line's branching. */
async function sample(db: Database, q: string, first: string, line: Line, most: number): Promise<Sample> {
  const day = new Date(line.branchedOn ?? line.latest?.day ?? Date.now());
  const month = day.getUTCFullYear() * 12 + day.getUTCMonth() + 1;
  const preferred = parseQuery(`${q} (${first})`);
  const found = await runIndexed<{ id: number; total: number }>(
    db,
    Prisma.sql`
      SELECT "reportId" AS id, count(*) OVER ()::int AS total
      FROM (SELECT "reportId", "byKey", nullif(greatest("byClosed", "byCreated"), '') AS stamp FROM ${selectedEntries(parseQuery(q))} selected) dated
      LEFT JOIN (SELECT "reportId", true AS "isPreferred" FROM ${selectedEntries(preferred)} entries) preferred USING ("reportId")
      ORDER BY "isPreferred" NULLS LAST,
        abs(left(stamp, 4)::int * 12 + substr(stamp, 5, 2)::int - ${month}::int), "byKey" DESC
      LIMIT ${most}`,
  );
  const reports = await reportRowsById(
    db,
    found.map(({ id }) => id),
  );
  const statuses = await loadFixStatuses(
    db,
    reports.map(({ slug }) => slug),
  );
  const bugs = reports.flatMap((report) => {
    const status = statuses.get(report.slug);
    return status ? { report, status } : [];
  });
  return { q, total: found[0]?.total ?? 0, read: found.length, bugs };
}

const withStrips = (bugs: Sample["bugs"]): ListedBug[] =>
  bugs
    .slice(0, LISTED)
    .map(({ report, status }) => ({ report, releases: releaseSummaries(findingOf(bugOf(status))) }));

const listsBy = (named: { name: string; bug: Sample["bugs"][number] }[]): BugList[] =>
  [...groupBy(named, ({ name }) => name)].map(([name, members]) => ({
    name,
    total: members.length,
    bugs: withStrips(members.map(({ bug }) => bug)),
  }));

/** Each crash counts once, under the commonest of its component labels, or else under its tool. */
function byComponent(bugs: Sample["bugs"]): BugList[] {
  const uses = groupBy(
    bugs.flatMap(({ report }) => componentsIn(report.labels)),
    (label) => label,
  );
  const countOf = (label: string): number => uses.get(label)?.length ?? 0;
  const componentOf = ({ labels, tool }: ReportRow): string =>
    componentsIn(labels).sort((a, b) => countOf(b) - countOf(a) || a.localeCompare(b))[0] ??
    `No component${tool ? `, in ${tool}` : ""}`;
  return listsBy(bugs.map((bug) => ({ name: componentOf(bug.report), bug }))).sort(
    (a, b) => b.total - a.total || a.name.localeCompare(b.name),
  );
}

function openOn(target: ReleaseTarget, { bugs, ...sampled }: Sample): ReleaseView["open"] {
  const byState = groupBy(bugs, ({ status }) => stateInTarget(status, target).state.state);
  const affected = byState.get("affected") ?? [];
  const unknown = byState.get("unknown")?.length ?? 0;
  return { ...sampled, affected: affected.length, unknown, components: byComponent(affected) };
}

function fixedIn(target: ReleaseTarget, { bugs, ...sampled }: Sample): ReleaseView["fixed"] {
  const isTarget = (name: string): boolean =>
    target.version
      ? startsWithNumbers(parseVersion(name)?.numbers ?? [], target.version.numbers)
      : isOnLine(target, name);
  const named = bugs.flatMap((bug) => {
    if (confirmedFixes(bug.status).length === 0) return [];
    const { bug: known, state } = stateInTarget(bug.status, target);
    const first = state.state === "fixed" && firstFixedReleases(known).find(({ name }) => isTarget(name));
    return first ? { name: first.name, bug } : [];
  });
  const releases = listsBy(named).sort((a, b) => b.name.localeCompare(a.name, "en", { numeric: true }));
  return { ...sampled, releases };
}

async function readRelease(
  db: Database,
  source: ReleasingRepo,
  target: ReleaseTarget,
  line: Line,
): Promise<ReleaseView> {
  const { repo, scope } = source;
  const seen = `version:${line.name} OR crashes-on:${line.name} OR regression:${line.name}`;
  const regressions = await sample(
    db,
    regressionsSearch(source, line.name),
    "is:open",
    line,
    REGRESSIONS_LISTED,
  );
  const open = await sample(db, `${scope} is:open has:crash -is:duplicate`, seen, line, MOST_READ);
  const fixed = await sample(db, `${scope} is:fixed`, seen, line, MOST_READ);
  const among = fixed.read < fixed.total ? fixed.bugs.map(({ report }) => report.slug) : undefined;
  return {
    repo,
    line,
    name: target.version ? target.version.numbers.join(".") : line.name,
    isLine: !target.version,
    regressions: { ...regressions, bugs: withStrips(regressions.bugs) },
    open: openOn(target, open),
    fixed: fixedIn(target, fixed),
    missing: await listMissingFixes(db, { target: target.name, repo, among, pickSeconds: 0 }),
  };
}

/** A release or a release line, in the named repository or else the first that has it. Null if there is none. */
export const getRelease = cachedBriefly(
  async (db: Database, name: string, repo: string | undefined): Promise<ReleaseView | null> => {
    for (const source of await listReleasingRepos(db)) {
      const target = (!repo || source.repo === repo) && findReleaseTarget(source, name);
      if (!target || (target.kind !== "line" && target.kind !== "release") || target.version?.pre) continue;
      const line = linesOf(source).find((one) => one.name === target.line?.numbers.join("."));
      if (line) return readRelease(db, source, target, line);
    }
    return null;
  },
);
