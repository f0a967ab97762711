import { calendarOf } from "@/lib/compilers";
import type { Database } from "@/lib/db/client";
import { isHash, UPSTREAM } from "@/lib/history";
import { CrashdexError } from "@/lib/model/errors";
import {
  findReleaseTarget,
  numberedAs,
  type Project,
  projectOfBackports,
  projectOfRepo,
  type ReleaseTarget,
} from "@/lib/releases";
import { loadHistories } from "@/lib/store/load-histories";
import { findPlaces } from "@/lib/store/place-build";
import { wordUnknownTarget } from "@/lib/wording";

export type CheckableRepo = Project & { repo: string; fixes: number };

/** The branches that threads say these repositories' fixes were backported to. */
function loadBackportBranches(
  db: Database,
  repos: string[],
): Promise<{ repo: string; branch: string | null }[]> {
  return db.$queryRaw`
    SELECT DISTINCT repo, backport->>'branch' AS branch FROM "Fix", jsonb_array_elements(change->'reportedBackports') backport
    WHERE repo = ANY(${repos}::text[]) AND status = 'confirmed'`;
}

/** The repositories that have a clone, or fixes and a release calendar to follow. The one with the most fixes is first. */
export async function listCheckableRepos(db: Database): Promise<CheckableRepo[]> {
  const histories = await loadHistories(db);
  const counts = await db.fix.groupBy({ by: ["repo"], where: { status: "confirmed" }, _count: true });
  const fixes = new Map(counts.map(({ repo, _count }) => [repo ?? "", _count]));
  const repos = [...new Set([...histories.keys(), ...fixes.keys()])].filter(Boolean).sort();
  const hasOwnReleases = (repo: string): boolean => histories.has(repo) || calendarOf(repo).length > 0;
  const backports = await loadBackportBranches(
    db,
    repos.filter((repo) => !hasOwnReleases(repo)),
  );
  return repos
    .flatMap((repo) => {
      const branches = backports.flatMap((backport) => (backport.repo === repo ? backport.branch : []));
      const project = projectOfBackports(repo, histories.get(repo), branches);
      const isFollower = calendarOf(numberedAs(project)).some(({ branch }) => branches.includes(branch));
      return hasOwnReleases(repo) || isFollower ? { ...project, repo, fixes: fixes.get(repo) ?? 0 } : [];
    })
    .sort((a, b) => b.fixes - a.fixes);
}

/** In the named repository, or else in the first that has it. */
export async function findTarget(
  db: Database,
  name: string,
  named: string | undefined,
): Promise<ReleaseTarget> {
  const known = await listCheckableRepos(db);
  const matching = known.filter(({ repo }) => !named || repo === named);
  const fallback = named ?? UPSTREAM;
  const repos = matching.length > 0 ? matching : [{ ...projectOfRepo(fallback), repo: fallback }];
  const commits = isHash(name.toLowerCase()) ? await findPlaces(db, name.toLowerCase()) : [];
  for (const project of repos) {
    const commit = commits.find(({ repo }) => repo === project.repo);
    const target = findReleaseTarget(project, name, commit);
    if (target) return target;
  }
  const reasons = repos.map((project) => wordUnknownTarget(project, name));
  throw new CrashdexError("not-found", reasons.join(" "));
}
