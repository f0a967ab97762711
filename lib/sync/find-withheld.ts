import { projectOfReport, type Withheld } from "@/lib/db/backup/public-rows";
import type { Database } from "@/lib/db/client";
import { readCloneRefs } from "@/lib/sources/git/read-clone";
import { listSources } from "@/lib/store/list-sources";

const COPIES_A_QUERY = 1_000;

/** The repositories of the copies that were read with `--allow-private`, by a sync or by `import`. */
async function* markedProjects(db: Database): AsyncIterable<string> {
  for (let after: string | undefined = ""; after !== undefined;) {
    // A report's own text cannot hold the mark, since its quotes are escaped.
    const rows: { slug: string; isMarked: boolean }[] = await db.$queryRaw`
      SELECT slug, strpos(content, '"mayBePrivate":true') > 0 AS "isMarked" FROM "Copy"
      WHERE origin = 'api' AND slug > ${after} ORDER BY slug LIMIT ${COPIES_A_QUERY}`;
    yield* rows.filter(({ isMarked }) => isMarked).map(({ slug }) => projectOfReport(slug));
    after = rows.at(-1)?.slug;
  }
}

/** A fork's commits are stored as those of the repository that it was forked from, and cannot be told apart. */
async function* historiesReadFromForks(db: Database): AsyncIterable<string> {
  for (const { repo, clone } of await db.gitRef.groupBy({
    by: ["repo", "clone"],
    where: { clone: { not: "" } },
  })) {
    const remote = (await readCloneRefs(clone).catch(() => null))?.repo;
    if (remote && remote.toLowerCase() !== repo) yield repo;
  }
}

/** What a public backup must leave out. `named` are projects that only the operator knows to be private. */
export async function findWithheld(db: Database, named: string[] = []): Promise<Withheld> {
  const privateSources = (await listSources(db)).filter(({ options }) => options.allowPrivate);
  const projects = new Set(
    [...named, ...privateSources.map(({ location }) => location)].map((name) => name.toLowerCase()),
  );
  for await (const project of markedProjects(db)) projects.add(project);
  const histories = new Set<string>();
  for await (const repo of historiesReadFromForks(db)) histories.add(repo);
  const deletions = await db.decision.findMany({ where: { kind: "delete-report", undoneAt: null } });
  return { projects, histories, deletedSlugs: new Set(deletions.map(({ slug }) => slug)) };
}
