import { type LinkJson } from "@/lib/contract/links";
import type { Reader } from "@/lib/db/client";
import { linkKindSchema } from "@/lib/model/decisions";
import { compareKeys } from "@/lib/model/keys";

type Row = Omit<LinkJson, "incoming"> & { targetSlug: string };

const MOST_INCOMING = 200;
const KINDS = ["fixed-by", ...linkKindSchema.options];

/** A report's links, and then, as `related`, the links of other reports to it. */
export async function listLinks(db: Reader, slug: string): Promise<LinkJson[]> {
  const outgoing = await db.$queryRaw<Row[]>`
    SELECT kind, target, "targetSlug", status, evidence, coalesce(
      (SELECT title FROM "Report" WHERE slug = l."targetSlug"),
      (SELECT split_part(message, E'\n', 1) FROM "Commit" WHERE hash = l.target LIMIT 1)) AS title
    FROM "Link" l WHERE slug = ${slug}`;
  const incoming = await db.$queryRaw<Row[]>`
    SELECT l.kind, r.key AS target, r.slug AS "targetSlug", l.status, l.evidence, r.title
    FROM "Link" l JOIN "Report" r USING (slug) WHERE l."targetSlug" = ${slug}
    ORDER BY l.kind = 'related', r."sortKey" LIMIT ${MOST_INCOMING}`;

  const has = (rows: Row[], { targetSlug }: Row): Row[] =>
    rows.filter((row) => row.targetSlug === targetSlug);
  // Each pair of reports is shown once, by its closest tie.
  const own = outgoing.filter(
    (row) => row.kind !== "related" || has(incoming, row).every(({ kind }) => kind === "related"),
  );
  const mirrored = incoming.filter((row) => has(own, row).length === 0);
  const toJson = ({ kind, target, status, title, evidence }: Row): LinkJson => ({
    kind,
    target,
    status,
    title,
    incoming: null,
    evidence,
  });
  const rank = (link: LinkJson): number =>
    KINDS.indexOf(link.incoming ?? link.kind) * 2 + Number(link.status === "suggested");
  return [
    ...own.map(toJson),
    ...mirrored.map((row): LinkJson => ({ ...toJson(row), kind: "related", incoming: row.kind })),
  ].sort((a, b) => rank(a) - rank(b) || compareKeys(a.target, b.target));
}
