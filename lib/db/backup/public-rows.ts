import { projectOf } from "@/lib/model/keys";
import type { Row } from "./format";
import type { PublicTable } from "./tables";

/** What a public backup leaves out besides private tables and saved pastes. Names are in lower case. */
export type Withheld = {
  /** As `projectOfReport` names them. Their git history goes too. */
  projects: Set<string>;
  /** Repositories of which only the git history is left out. */
  histories: Set<string>;
  deletedSlugs: Set<string>;
};

const SAVED_PASTES = "local";

/** A repository, a Bugzilla host, "mail" for mail that belongs to neither, or "local". */
export function projectOfReport(slug: string): string {
  return projectOf(slug) ?? slug.replace(/:.*/s, "");
}

function showsReport(slug: unknown, { projects, deletedSlugs }: Withheld): boolean {
  const project = projectOfReport(String(slug));
  return project !== SAVED_PASTES && !projects.has(project) && !deletedSlugs.has(String(slug));
}

function showsHistory({ repo }: Row, { projects, histories }: Withheld): boolean {
  return !projects.has(String(repo)) && !histories.has(String(repo));
}

/** A decision's links and words may name what its `slugs` do not. */
function showsDecision({ slugs, action, reason, undoneAt }: Row, withheld: Withheld): boolean {
  const words = JSON.stringify([action, reason]).toLowerCase();
  // "local:1f2e", acme/fork#12, acme/fork@1f2e, https://github.com/acme/fork/pull/12
  const mentions = (name: string): string[] =>
    /^\w+$/.test(name) ? [`"${name}:`] : [...'#@/ "'].map((next) => name + next);
  const names = [SAVED_PASTES, ...withheld.projects].flatMap(mentions);
  return (
    undoneAt === null &&
    (slugs as string[]).every((slug) => showsReport(slug, withheld)) &&
    !names.some((name) => words.includes(name))
  );
}

/** A path or an SSH address is of no use to others, and tells of this machine. */
export function isOpenSource({ kind, location, options }: Row): boolean {
  const { allowPrivate } = options as { allowPrivate?: boolean };
  return !allowPrivate && (kind === "github" || /^https?:\/\//.test(String(location)));
}

function showsSource(row: Row, withheld: Withheld): boolean {
  const location = String(row.location).toLowerCase();
  const repo = (row.options as { repo?: string }).repo?.toLowerCase();
  if (!isOpenSource(row)) return false;
  if (row.kind === "github") return !withheld.projects.has(location);
  if (row.kind !== "git") return !withheld.projects.has("mail");
  const addressed = /([^/]+\/[^/]+?)(?:\.git)?\/?$/.exec(location)?.[1];
  return [repo, addressed].every((name) => showsHistory({ repo: name }, withheld));
}

/** Each row as a public backup has it, or false if it has none. */
export const PUBLIC_ROWS: Record<PublicTable, (row: Row, withheld: Withheld) => Row | false> = {
  Copy: (row, withheld) => showsReport(row.slug, withheld) && row,
  Run: (row, withheld) => showsReport(row.slug, withheld) && row,
  Alias: (row, withheld) => showsReport(row.alias, withheld) && showsReport(row.slug, withheld) && row,
  Decision: (row, withheld) => showsDecision(row, withheld) && { ...row, actor: "a maintainer" },
  Commit: (row, withheld) => showsHistory(row, withheld) && row,
  CommitEdge: (row, withheld) => showsHistory(row, withheld) && row,
  Repository: (row, withheld) => showsHistory(row, withheld) && row,
  // `clone` is a path on this machine.
  GitRef: (row, withheld) => showsHistory(row, withheld) && { ...row, clone: "" },
  Source(row, withheld) {
    // Without the lease and the last sync's messages, which name this machine.
    const { id, kind, location, options, cursor, addedAt, startedAt, endedAt, syncedAt, totalAdded } = row;
    const shown = { id, kind, location, options, cursor, addedAt, startedAt, endedAt, syncedAt, totalAdded };
    return showsSource(row, withheld) && shown;
  },
};
