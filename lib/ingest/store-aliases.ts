import type { Transaction } from "@/lib/db/client";
import type { AliasPlan } from "./plan-aliases";
import { removeReports } from "./remove-reports";
import { markUnsettled } from "./unsettled";

type Move = { from: string; to: string };

/** Of two copies of one kind, the one that was filed under the old key stays only if it is the newer. */
async function moveCopies(tx: Transaction, { from, to }: Move): Promise<void> {
  await tx.$executeRaw`
    INSERT INTO "Copy" SELECT ${to}, origin, part, content, digest, "changedAt" FROM "Copy" WHERE slug = ${from}
    ON CONFLICT (slug, origin, part) DO UPDATE
    SET content = excluded.content, digest = excluded.digest, "changedAt" = excluded."changedAt"
    WHERE excluded."changedAt" > "Copy"."changedAt"`;
  await tx.$executeRaw`
    UPDATE "Run" r SET slug = ${to} WHERE slug = ${from} AND NOT EXISTS (SELECT FROM "Run" WHERE slug = ${to} AND id = r.id)`;
}

/** Writes the aliases, and files what the replaced keys had under the new. Returns the reports that moved. */
export async function storeAliases(tx: Transaction, { aliases, moves }: AliasPlan): Promise<Move[]> {
  if (aliases.size === 0) return [];
  const [olds, news] = [[...moves.keys()], [...moves.values()]];
  await tx.$executeRaw`
    INSERT INTO "Alias" SELECT * FROM unnest(${[...aliases.keys()]}::text[], ${[...aliases.values()]}::text[])
    ON CONFLICT (alias) DO UPDATE SET slug = excluded.slug`;
  await tx.$executeRaw`
    UPDATE "Alias" SET slug = move.new FROM unnest(${olds}::text[], ${news}::text[]) AS move(old, new)
    WHERE slug = move.old`;
  await tx.$executeRaw`
    UPDATE "Decision" SET
      slug = coalesce((SELECT a.slug FROM "Alias" a WHERE alias = "Decision".slug), slug),
      slugs = ARRAY(SELECT coalesce(a.slug, named) FROM unnest(slugs) named LEFT JOIN "Alias" a ON alias = named)
    WHERE slugs && ${olds}::text[]`;

  const filed = await tx.$queryRaw<Move[]>`
    SELECT * FROM unnest(${olds}::text[], ${news}::text[]) AS move("from", "to")
    WHERE EXISTS (SELECT FROM "Copy" WHERE slug = "from") ORDER BY 1`;
  for (const move of filed) await moveCopies(tx, move);
  await removeReports(
    tx,
    filed.map((move) => move.from),
  );

  // A link that named an old key now leads somewhere else.
  const linking = await tx.link.findMany({
    where: { targetSlug: { in: [...aliases.keys()] } },
    select: { slug: true },
  });
  await markUnsettled(tx, [...aliases.values(), ...linking.map((link) => link.slug)]);
  return filed;
}
