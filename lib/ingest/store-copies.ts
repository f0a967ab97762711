import { Prisma, type Transaction } from "@/lib/db/client";
import { groupBy } from "@/lib/model/group-by";
import { slugOf } from "@/lib/model/keys";
import { deletedSlugs } from "@/lib/store/active-decisions";
import { type Copy, type IncomingCopy, refuseOversized, supersedes } from "@/lib/store/copy";
import { loadThreads } from "@/lib/store/load-threads";
import { mergeCopies } from "@/lib/store/merge-copies";
import { resolveSlugs } from "@/lib/store/resolve-slugs";
import { planAliases } from "./plan-aliases";
import { removeReports } from "./remove-reports";
import { storeAliases } from "./store-aliases";
import { storeReports } from "./store-reports";

export type Outcome = "added" | "updated" | "unchanged";

export type StoredBatch = { outcomes: Map<string, Outcome>; moved: { from: string; to: string }[] };

type HeldCopy = Omit<Copy, "content"> & { slug: string };
type FiledCopy = IncomingCopy & { slug: string };

function placeOf({ slug, origin, part }: HeldCopy): string {
  return `${slug}\n${origin}\n${part}`;
}

/** The newest copy for each place, where it differs from the one that is held. */
function copiesToWrite(incoming: FiledCopy[], held: HeldCopy[]): FiledCopy[] {
  const heldAt = new Map(held.map((copy) => [placeOf(copy), copy]));
  const newest = new Map<string, FiledCopy>();
  for (const copy of incoming) {
    const rival = newest.get(placeOf(copy)) ?? heldAt.get(placeOf(copy));
    if (!rival || supersedes(copy, rival)) newest.set(placeOf(copy), copy);
  }
  return [...newest.values()].filter((copy) => copy.digest !== heldAt.get(placeOf(copy))?.digest);
}

async function writeCopies(tx: Transaction, copies: FiledCopy[]): Promise<void> {
  if (copies.length === 0) return;
  const rows = copies.map(
    (c) => Prisma.sql`(${Prisma.join([c.slug, c.origin, c.part, c.content, c.digest, c.changedAt])})`,
  );
  await tx.$executeRaw`
    INSERT INTO "Copy" (slug, origin, part, content, digest, "changedAt") VALUES ${Prisma.join(rows)}
    ON CONFLICT (slug, origin, part) DO UPDATE
    SET content = excluded.content, digest = excluded.digest, "changedAt" = excluded."changedAt"`;
}

/** Files the copies under their reports, and derives again each report that changed. */
export async function storeCopies(tx: Transaction, copies: IncomingCopy[]): Promise<StoredBatch> {
  const given = copies.map((copy) => copy.thread);
  const keys = given.flatMap((thread) => [thread.key, ...thread.aliases]).map(slugOf);
  const plan = planAliases(given, await resolveSlugs(tx, keys));
  const moved = await storeAliases(tx, plan);

  const filed = copies.map((copy) => ({ ...copy, slug: plan.slugFor(copy.thread.key) }));
  const slugs = [...new Set(filed.map((copy) => copy.slug))];
  const deleted = await deletedSlugs(tx, slugs);
  const held = await tx.$queryRaw<HeldCopy[]>`
    SELECT slug, origin, part, digest, "changedAt" FROM "Copy" WHERE slug = ANY(${slugs}::text[])`;
  const written = copiesToWrite(
    filed.filter((copy) => !deleted.has(copy.slug)),
    held,
  );
  await writeCopies(tx, written);

  const writtenBySlug = groupBy(written, (copy) => copy.slug);
  const changed = new Set([...writtenBySlug.keys(), ...moved.map((move) => move.to)]);
  await removeReports(
    tx,
    [...deleted].filter((slug) => changed.delete(slug)),
    { keepCopies: true },
  );
  // A report that is new has all of its copies at hand, already analyzed.
  const known = new Set(held.map((copy) => copy.slug));
  const threads = await loadThreads(
    tx,
    [...changed].filter((slug) => known.has(slug)),
  );
  for (const [slug, own] of writtenBySlug) {
    const thread = known.has(slug)
      ? null
      : mergeCopies(
          slug,
          own.map((copy) => copy.thread),
        );
    if (thread) threads.set(slug, thread);
  }
  threads.forEach(refuseOversized);
  await storeReports(tx, threads);

  const outcomeOf = (slug: string): Outcome =>
    !changed.has(slug) ? "unchanged" : known.has(slug) ? "updated" : "added";
  return { outcomes: new Map(slugs.map((slug) => [slug, outcomeOf(slug)])), moved };
}
