import type { Database } from "@/lib/db/client";
import { issueKey } from "@/lib/model/keys";
import type { Jump } from "@/lib/search";
import { resolveSlugs } from "@/lib/store/resolve-slugs";
import { storedValues } from "./stored-values";

const MOST_PROJECTS = 200;

async function keysWithNumber(db: Database, number: number): Promise<string[]> {
  const projects = await storedValues(db, "project:", MOST_PROJECTS);
  return projects.map((project) =>
    project.includes("/") ? issueKey(project, number) : `bugzilla:${project}/${number}`,
  );
}

/** The keys of the imported reports that a key or a bare number names. A number may name one in each project. */
export async function findNamedReports(db: Database, { key, number }: Jump): Promise<string[]> {
  const keys = key ? [key] : number ? await keysWithNumber(db, number) : [];
  if (keys.length === 0) return [];
  const slugs = [...(await resolveSlugs(db, keys)).values()];
  const reports = await db.report.findMany({ where: { slug: { in: slugs } }, select: { key: true } });
  return reports.map((report) => report.key);
}
