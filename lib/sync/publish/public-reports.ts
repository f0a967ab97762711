import type { Page } from "@/lib/db/backup/format";
import type { Database } from "@/lib/db/client";
import type { Run } from "@/lib/db/generated/client";
import { slugOf } from "@/lib/model/keys";
import type { Thread } from "@/lib/model/thread";
import { cutPaths } from "@/lib/reproduce/browser";
import { deletedSlugs } from "@/lib/store/active-decisions";
import { toCopy } from "@/lib/store/copy";
import { isPublicCommit } from "@/lib/store/public-commits";
import {
  loadPublicReports,
  projectOfReport,
  type PublicReport,
  publicVersion,
} from "@/lib/store/public-copies";
import type { Published, Selection } from "./selection";

const REPORTS_A_PAGE = 50;

/** `--with` adds nothing that was read from a private place. A reply by mail joins a project's report, but is mail. */
function isAdded({ key, mayBePrivate }: Thread, slug: string, selection: Selection): boolean {
  return !mayBePrivate && selection.with.has(projectOfReport(key.startsWith("mail:") ? key : slug));
}

/** Once published, a copy is public wherever it is restored. */
function copyRows({ slug, copies }: PublicReport): Page["rows"] {
  return copies.map((thread) => {
    const { origin, part, content, digest, changedAt } = toCopy({ ...thread, isPublic: true });
    return { slug, origin, part, content, digest, changedAt };
  });
}

async function aliasRows(db: Database, reports: PublicReport[]): Promise<Page["rows"]> {
  const named = reports.flatMap(({ copies }) => copies.flatMap(({ key, aliases }) => [key, ...aliases]));
  const where = { slug: { in: reports.map(({ slug }) => slug) } };
  const known = new Set(named.map(slugOf));
  return (await db.alias.findMany({ where, select: { alias: true, slug: true } })).filter(({ alias }) =>
    known.has(alias),
  );
}

/** A crashing driver repeats its banner, which has the vendor's name and the fork's commit. */
function publicOutput({ output, version, revision }: Run): string {
  const shown = publicVersion(version);
  const lines = output.split("\n").filter((line) => !line.includes(`version ${shown}`));
  // A hash is printed whole or short, also inside the paths of frames.
  return cutPaths(lines.join("\n").replaceAll(version, shown), null).replaceAll(
    /\b[\da-f]{7,64}\b/g,
    (hash) => (revision?.startsWith(hash.slice(0, 7)) ? "0".repeat(hash.length) : hash),
  );
}

/** A toolchain goes by its version. Its name, its folder and a fork's revision stay here. */
async function runRows(db: Database, reports: PublicReport[]): Promise<Page["rows"]> {
  const slugs = reports.flatMap(({ slug, isWhole }) => (isWhole ? slug : []));
  // The runs of a report that waits to be read again may be of a reproducer that has been replaced.
  const unread = (await db.unread.findMany({ where: { slug: { in: slugs } } })).map(({ slug }) => slug);
  const rows: Page["rows"] = [];
  for (const run of await db.run.findMany({ where: { slug: { in: slugs, notIn: unread } } })) {
    const { slug, id, toolchainDigest, hasAssertions, reproducer, textDigest, command, ending, ranAt } = run;
    const version = publicVersion(run.version);
    rows.push({
      ...{
        slug,
        id,
        toolchainDigest,
        hasAssertions,
        reproducer,
        textDigest,
        command,
        ending,
        ranAt,
        version,
      },
      toolchain: hasAssertions ? `${version}-assertions` : version,
      revision: run.revision && (await isPublicCommit(db, run.revision)) ? run.revision : null,
      findings: run.findings,
      output: publicOutput(run),
    });
  }
  return rows;
}

/** The public reports, with their aliases and runs. Adds them to `published`. */
export async function* reportPages(
  db: Database,
  selection: Selection,
  published: Published,
): AsyncIterable<Page> {
  for (let after: string | undefined = ""; after !== undefined;) {
    const found: { slug: string }[] = await db.$queryRaw`
      SELECT DISTINCT slug FROM "Copy" WHERE slug > ${after} ORDER BY slug LIMIT ${REPORTS_A_PAGE}`;
    const slugs = found.map(({ slug }) => slug);
    const deleted = await deletedSlugs(db, slugs);
    const wanted = slugs.filter(
      (slug) => !deleted.has(slug) && !selection.without.has(projectOfReport(slug)),
    );
    const reports = await loadPublicReports(db, wanted, (copy, slug) => isAdded(copy, slug, selection));
    for (const { slug } of reports) {
      published.reports.add(slug);
      published.projects.add(projectOfReport(slug));
    }
    for (const slug of slugs) if (!published.reports.has(slug)) published.withheld.add(slug);
    yield { table: "Copy", rows: reports.flatMap(copyRows) };
    yield { table: "Alias", rows: await aliasRows(db, reports) };
    yield { table: "Run", rows: await runRows(db, reports) };
    after = slugs.at(-1);
  }
}
