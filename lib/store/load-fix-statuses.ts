import { toStatus } from "@/lib/claims";
import { repoOfProject } from "@/lib/compilers";
import { Prisma, type Reader } from "@/lib/db/client";
import { type TracedFix, type HeldFix, sameRef } from "@/lib/history";
import { parseIssueKey, projectOf } from "@/lib/model/keys";
import {
  byFixStatus,
  type FixStatus,
  type Inherited,
  ownFixesInGroup,
  type OwnStatus,
  type SharedFix,
  type Witness,
} from "@/lib/releases";
import { summarizeRuns } from "@/lib/runs";
import { loadHistories } from "./load-histories";
import { loadRunSummaries } from "./load-runs";

type Row = Pick<FixStatus, "slug" | "key" | "tool" | "remark" | "closedAt" | "lastWord"> &
  Pick<Witness, "version" | "statements"> & {
    status: string;
    own: Partial<OwnStatus>;
    inherited: Inherited;
    filedAfter: Date | null;
    hasRuns: boolean;
    /** The reports that are firmly the same bug. */
    peers: string[];
  };

type FixRow = Pick<Row, "slug" | "key" | "filedAfter"> & {
  ref: string;
  change: TracedFix;
  status: HeldFix["status"];
  /** Of a pull request that no imported commit dates. */
  openedAfter: Date | null;
};

const MOST_WITNESSES = 12;
const NEIGHBOURS_READ = 1_000;

/** Issues and pull requests are numbered as they are opened, so one with a lower number was opened earlier. */
const openedAfter = (slug: Prisma.Sql): Prisma.Sql => Prisma.sql`(
  SELECT "createdAt" FROM "Report" WHERE project = split_part(${slug}, '#', 1) AND id = (
    SELECT "reportId" FROM (
      SELECT "reportId", "byCreated" FROM "SearchEntry"
      WHERE "byKey" < split_part(${slug}, '#', 1) || '#' || lpad(split_part(${slug}, '#', 2), 12, '0')
      ORDER BY "byKey" DESC LIMIT ${NEIGHBOURS_READ}) lower
    WHERE "byCreated" <> '' LIMIT 1))`;

/** The reports, their originals and their witnesses. */
function loadRows(reader: Reader, slugs: string[]): Promise<Row[]> {
  return reader.$queryRaw<Row[]>`
    WITH asked AS (
      SELECT slug, coalesce(inherited->>'original', "ownStatus"#>>'{original,slug}') AS original, ARRAY(
        SELECT slug FROM "Report" WHERE "groupSlug" = r."groupSlug" AND "firmSlug" = r."firmSlug"
        ORDER BY "ownStatus"->'tested' IS NULL, "sortKey" LIMIT ${MOST_WITNESSES}) AS peers
      FROM "Report" r WHERE slug = ANY(${slugs}::text[]))
    SELECT slug, key, tool, status, coalesce("ownStatus", '{}') AS own, coalesce(inherited, '{}') AS inherited,
      facts->'remark' AS remark, facts->>'closedAt' AS "closedAt", facts->'lastWord' AS "lastWord",
      facts->>'upstreamVersion' AS version, coalesce(facts->'releases', '[]') AS statements,
      coalesce("createdAt", ${openedAfter(Prisma.sql`r.slug`)}) AS "filedAfter",
      EXISTS (SELECT FROM "Run" WHERE slug = r.slug) AS "hasRuns",
      coalesce((SELECT peers FROM asked WHERE slug = r.slug), '{}') AS peers
    FROM "Report" r, LATERAL (SELECT facts FROM "ThreadClaims" WHERE slug = r.slug LIMIT 1) claims
    WHERE slug = ANY(ARRAY(SELECT unnest(peers || slug || original) FROM asked))`;
}

async function loadFixRows(reader: Reader, slugs: string[]): Promise<Map<string, FixRow>> {
  if (slugs.length === 0) return new Map();
  const rows = await reader.$queryRaw<FixRow[]>`
    SELECT f.slug, ref, change, f.status, key,
      CASE WHEN jsonb_array_length(change->'steps') = 0 AND ref LIKE '%#%' THEN
        ${openedAfter(Prisma.sql`f.ref`)} END AS "openedAfter",
      CASE WHEN jsonb_array_length(change->'steps') = 0 THEN
        coalesce("createdAt", ${openedAfter(Prisma.sql`f.slug`)}) END AS "filedAfter"
    FROM "Fix" f JOIN "Report" USING (slug) WHERE f.slug = ANY(${slugs}::text[])`;
  return new Map(rows.map((row) => [`${row.slug} ${row.ref}`, row]));
}

/**
 * A fix is no older than its pull request, nor than its report. The exceptions to the second are a fix in another
 * project, and a pull request that was opened before the report.
 */
function notBefore({ slug, ref, change, openedAfter: opened, filedAfter }: FixRow): string | null {
  const [issue, pullRequest] = [parseIssueKey(slug), parseIssueKey(ref)];
  const mayBeOlder =
    change.repo !== repoOfProject(projectOf(slug)) ||
    (issue && pullRequest && pullRequest.number < issue.number);
  const bounds = [opened, mayBeOlder ? null : filedAfter].flatMap((date) => date?.toISOString() ?? []);
  return bounds.sort().at(-1) ?? null;
}

const fixesNamed = ({ slug, own, inherited }: Row): SharedFix[] =>
  [
    ...ownFixesInGroup(own.fixes, inherited.overruled).map((fix) => ({ ...fix, slug })),
    ...(inherited.fixes ?? []),
  ].sort(
    (a: SharedFix, b: SharedFix) => byFixStatus(a, b) || Number(!!b.isPeersFix) - Number(!!a.isPeersFix),
  );

const originalOf = ({ own, inherited }: Row): string | undefined => inherited.original ?? own.original?.slug;

/** The stored status of each slug that is a report, in a few queries however large their groups are. */
export async function loadFixStatuses(reader: Reader, slugs: string[]): Promise<Map<string, FixStatus>> {
  if (slugs.length === 0) return new Map();
  const rows = new Map((await loadRows(reader, slugs)).map((row) => [row.slug, row]));
  const asked = slugs.flatMap((slug) => rows.get(slug) ?? []);
  const originals = asked.flatMap((row) => rows.get(originalOf(row) ?? "") ?? []);
  const fixRows = await loadFixRows(
    reader,
    [...asked, ...originals]
      .flatMap((row) => [...fixesNamed(row), ...(row.inherited.backports ?? [])])
      .map(({ slug }) => slug),
  );
  const runs = await loadRunSummaries(
    reader,
    [...rows.values()].flatMap(({ slug, hasRuns }) => (hasRuns ? slug : [])),
  );
  const repoOf = (slug: string): string => repoOfProject(projectOf(slug)) ?? "";
  const histories = await loadHistories(reader, [
    ...[...rows.keys()].map(repoOf),
    ...[...fixRows.values()].flatMap(({ change }) => change.repo ?? []),
  ]);

  const heldFixes = (row: Row): FixStatus["fixes"] =>
    fixesNamed(row)
      .filter(({ ref }, index, all) => all.findIndex((other) => sameRef(other.ref, ref)) === index)
      .flatMap(({ slug, ref, status }) => {
        const owned = fixRows.get(`${slug} ${ref}`);
        if (!owned) return [];
        const { key, status: ownerStatus } = owned;
        const reportedElsewhere = (row.inherited.backports ?? [])
          .filter((reporter) => reporter.ref === ref && reporter.slug !== slug)
          .flatMap((reporter) => fixRows.get(`${reporter.slug} ${ref}`)?.change.reportedBackports ?? []);
        const reportedBackports = [...reportedElsewhere, ...owned.change.reportedBackports];
        // A thread that names the release with the fix may be about a bug that was fixed long before.
        const isSaid = (rows.get(slug) ?? row).statements.some(
          ({ says, from }) => says === "fixed" && from !== "main",
        );
        const change = { ...owned.change, reportedBackports, notBefore: isSaid ? null : notBefore(owned) };
        const history = histories.get(change.repo ?? "");
        return { change, status, ownerStatus, via: slug === row.slug ? null : key, history };
      });
  const toWitness = ({ slug, key, tool, version, statements, filedAfter, own }: Row): Witness => ({
    key,
    tool,
    version,
    statements,
    filedAfter: filedAfter?.toISOString() ?? null,
    causes: own.causes ?? [],
    runs: runs.get(slug) ?? summarizeRuns([]),
  });
  const toFixStatus = (row: Row, known: Map<string, FixStatus>): [string, FixStatus] => {
    const { slug, key, tool, remark, closedAt, lastWord, own, inherited, peers } = row;
    const original = known.get(originalOf(row) ?? "") ?? null;
    const originalKey = original?.key ?? own.original?.key;
    const witnesses = [...new Set([slug, ...peers, original?.slug ?? slug])].flatMap(
      (one) => rows.get(one) ?? [],
    );
    const fixStatus: FixStatus = {
      ...{ slug, key, tool, remark, closedAt, lastWord },
      status: toStatus(row.status),
      fixes: heldFixes(row),
      original: originalKey ? { key: originalKey, status: original } : null,
      rejected: own.rejected ?? [],
      workaround: own.workaround?.text ?? inherited.workaround ?? null,
      runs: runs.get(slug) ?? summarizeRuns([]),
      witnesses: witnesses.map(toWitness),
      history: histories.get(repoOf(slug)),
    };
    return [slug, fixStatus];
  };
  const known = new Map(originals.map((row) => toFixStatus(row, new Map())));
  return new Map(asked.map((row) => toFixStatus(row, known)));
}

export async function loadFixStatus(reader: Reader, slug: string): Promise<FixStatus | null> {
  return (await loadFixStatuses(reader, [slug])).get(slug) ?? null;
}
