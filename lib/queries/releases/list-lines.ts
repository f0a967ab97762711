import { calendarOf, dayOf, lineOfVersion, repoOfProject, versionName } from "@/lib/compilers";
import { filterText } from "@/lib/contract/filter-names";
import type { Database } from "@/lib/db/client";
import { numberedAs, type Project, projectOfRepo } from "@/lib/releases";
import { parseQuery } from "@/lib/search";
import { listCheckableRepos } from "../backports/find-target";
import { cachedBriefly } from "../search/cached-briefly";
import { countMatches } from "../search/count-matches";

/** A repository that has releases. `scope` is the search for the reports of its trackers, if any are imported. */
export type ReleasingRepo = Project & { repo: string; scope: string };

/** `name` is as people say it: "19". Days are YYYY-MM-DD. */
export type Line = {
  name: string;
  branchedOn: string | null;
  latest: { name: string; day: string | null } | null;
};

export type CountedLine = Line & {
  regressions: { q: string; total: number };
  reproduced: { q: string; total: number };
};

const LINES_LISTED = 24;

const listProjects = cachedBriefly(async (db: Database) => {
  const rows = await db.report.groupBy({ by: ["project"], orderBy: { project: "asc" } });
  return rows.flatMap(({ project }) => project ?? []);
});

/** The repositories that have a clone, or a release calendar and something imported. */
export async function listReleasingRepos(db: Database): Promise<ReleasingRepo[]> {
  const projects = await listProjects(db);
  const checkable = await listCheckableRepos(db);
  const dated = projects.flatMap(
    (project) => (calendarOf(project).length > 0 && repoOfProject(project)) || [],
  );
  return [...new Set([...checkable.map(({ repo }) => repo), ...dated])].map((repo) => {
    const own = projects.filter((project) => repoOfProject(project) === repo);
    const scope = own.length > 1 ? `project:${own.join(",")}` : filterText("project", own[0] ?? repo);
    const { compiler, history } = checkable.find((one) => one.repo === repo) ?? projectOfRepo(repo);
    return { repo, compiler, history, scope };
  });
}

/** By the clone, or else by the calendar's recorded days. Newest first. */
export function linesOf(source: ReleasingRepo): Line[] {
  const { repo, history } = source;
  const cloned = history?.lines.map(({ numbers, releases }): Line => {
    const dated = lineOfVersion(repo, numbers, history.cuts);
    const latest = releases.findLast(({ version }) => !version.pre);
    return {
      name: numbers.join("."),
      branchedOn: dated && !dated.isExpected ? dated.branchedOn : null,
      latest: latest ? { name: versionName(latest.name), day: latest.date && dayOf(latest.date) } : null,
    };
  });
  const dated = (): Line[] =>
    calendarOf(numberedAs(source)).map(({ name, branchedOn, isExpected, releases }) => {
      const latest = releases.findLast((release) => !release.isExpected);
      return {
        name,
        branchedOn: isExpected ? null : branchedOn,
        latest: latest ? { name: latest.version, day: latest.releasedOn } : null,
      };
    });
  return [...new Map((cloned ?? dated()).map((line) => [line.name, line])).values()].reverse();
}

export const regressionsSearch = ({ scope }: ReleasingRepo, line: string): string =>
  `${scope} regression:${line}`;

/** The newest lines, each with counts that the search index gives at once. */
export async function listLines(db: Database, source: ReleasingRepo): Promise<CountedLine[]> {
  const counted = async (q: string): Promise<{ q: string; total: number }> => ({
    q,
    total: (await countMatches(db, parseQuery(q), { withFacets: false })).total,
  });
  const lines = [];
  for (const line of linesOf(source).slice(0, LINES_LISTED)) {
    const regressions = await counted(regressionsSearch(source, line.name));
    const reproduced = await counted(`${source.scope} is:open crashes-on:${line.name}`);
    lines.push({ ...line, regressions, reproduced });
  }
  return lines;
}
