import { compareVersions, parseVersion, startsWithNumbers, versionName } from "@/lib/compilers";
import type { Reader } from "@/lib/db/client";
import {
  carrier,
  type Change,
  type GraphPosition,
  type History,
  isHash,
  isPlaced,
  landedBackports,
  lastingStep,
  type ReleaseLine,
  type ToldBackport,
} from "@/lib/fixes";
import { CrashdexError } from "@/lib/model/errors";
import { groupBy } from "@/lib/model/group-by";
import { findPlaces } from "@/lib/store/place-build";

export type MissingFix = {
  hash: string;
  subject: string;
  date: string | null;
  command: string;
  reports: { key: string; title: string }[];
  /** The versions of the target's release line that the crash was reported on. */
  seenOn: string[];
  /** The commit that is said to have introduced the crash is not in the target. */
  lacksCause: boolean;
  request: ToldBackport["state"] | null;
  backportedTo: string[];
};

export type MissingFixes = {
  fixes: MissingFix[];
  line: string | null;
  /** Confirmed crash fixes that no commit in the history is known for. */
  unplaced: number;
};

type Row = {
  ref: string;
  key: string;
  title: string;
  change: Change;
  versions: string[];
  causes: GraphPosition[];
};

async function findTarget(
  db: Reader,
  history: History,
  name: string,
): Promise<{ tip: GraphPosition; line: ReleaseLine | undefined }> {
  const version = /^v?\d[\d.]*x?$/.test(name) ? parseVersion(name) : null;
  const named =
    history.lines.find((line) => line.name === name) ??
    history.lines.find(({ numbers }) => version && version.numbers.join() === numbers.join());
  if (named) return { tip: named.tip, line: named };
  const releases = history.lines.flatMap((line) => line.releases);
  const hash = name.toLowerCase();
  const tip =
    history.refs.find((ref) => ref.name === name) ??
    (isHash(hash)
      ? (await findPlaces(db, hash)).find(({ repo }) => repo === history.facts.repo)
      : undefined) ??
    releases.find((release) => version && compareVersions(release.version, version) === 0);
  if (!tip)
    throw new CrashdexError(
      "not-found",
      `The history of ${history.facts.repo} has no branch, tag or commit "${name}".`,
    );
  // A fork of a release branch has one of that line's releases.
  return {
    tip,
    line: history.lines.findLast((line) => line.releases.some((release) => history.contains(tip, release))),
  };
}

function loadCrashFixes(db: Reader, repo: string, reach: number[]): Promise<Row[]> {
  // Most fixes are one commit that the target has, and stay in the database.
  return db.$queryRaw`
    SELECT f.ref, r.key, r.title, f.change - 'evidence' AS change,
      ARRAY(SELECT DISTINCT version FROM "Report" m WHERE m."groupSlug" = r."groupSlug" AND version IS NOT NULL) AS versions,
      (SELECT coalesce(json_agg(json_build_object('chain', c.chain, 'position', c.position)), '[]') FROM "Link" l,
        LATERAL (SELECT chain, position FROM "Commit" WHERE hash = l.target AND repo || '' = f.repo LIMIT 1) c
        WHERE l.slug = f.slug AND l.kind = 'introduced-by' AND l.status = 'confirmed' AND c.chain IS NOT NULL) AS causes
    FROM "Fix" f JOIN "Report" r USING (slug)
    WHERE f.repo = ${repo} AND f.status = 'confirmed'
      AND (r.kind IS NOT NULL OR r.title || ' ' || array_to_string(r.labels, ' ') ~* 'crash|assert|segfault|\\mICE\\M'
        OR EXISTS (SELECT FROM "Report" m WHERE m."groupSlug" = r."groupSlug" AND m.kind IS NOT NULL))
      AND NOT coalesce(jsonb_array_length(f.change->'steps') = 1 AND
        (${reach}::int[])[(f.change#>>'{steps,0,place,chain}')::int + 1] > (f.change#>>'{steps,0,place,position}')::int, false)
    ORDER BY r."sortKey"`;
}

/** The crash fixes on main that a release line, branch, tag or commit lacks: those seen on it first, then the oldest. */
export async function listMissingFixes(db: Reader, history: History, target: string): Promise<MissingFixes> {
  const { tip, line } = await findTarget(db, history, target.trim());
  const rows = await loadCrashFixes(db, history.facts.repo, [...history.graph.reachOf(tip)]);
  const isOnLine = (version: string): boolean =>
    !/git|svn|dev|nightly/.test(version) &&
    startsWithNumbers(parseVersion(version)?.numbers ?? [], line?.numbers ?? []);

  const byFix = [...groupBy(rows, ({ ref }) => ref).values()];
  const changes = byFix.flatMap((sharers) => {
    const told = sharers.flatMap((row) => row.change.told);
    return sharers[0] ? { sharers, change: { ...sharers[0].change, told } } : [];
  });
  const fixes = changes.flatMap(({ sharers, change }) => {
    const landing = lastingStep(change.steps.filter(({ role }) => role === "main"));
    const backports = landedBackports(change, history);
    const isTagged =
      tip === line?.tip &&
      backports.some(({ method, branch }) => method === "maintainer" && branch === line.name);
    if (!landing?.place || carrier(change, history, tip) || isTagged) return [];
    const causes = sharers.flatMap((row) => row.causes);
    const fix: MissingFix = {
      hash: landing.hash,
      subject: landing.subject,
      date: landing.date,
      command: `git cherry-pick -x ${history.graph.isMerge(landing.place) ? "-m 1 " : ""}${landing.hash}`,
      reports: sharers.map(({ key, title }) => ({ key, title })),
      seenOn: [...new Set(sharers.flatMap(({ versions }) => versions))].filter(isOnLine).sort(),
      lacksCause: causes.length > 0 && !causes.some((cause) => history.contains(tip, cause)),
      request:
        change.told.findLast(({ state, branch }) => state !== "landed" && branch === line?.name)?.state ??
        null,
      backportedTo: backports.flatMap(({ release, branch }) =>
        release ? versionName(release) : (branch ?? []),
      ),
    };
    return { fix, order: landing.id, rank: fix.seenOn.length > 0 ? 0 : fix.lacksCause ? 2 : 1 };
  });
  return {
    fixes: fixes.sort((a, b) => a.rank - b.rank || a.order - b.order).map(({ fix }) => fix),
    line: line?.name ?? null,
    unplaced: changes.filter(({ change }) => !isPlaced(change)).length,
  };
}
