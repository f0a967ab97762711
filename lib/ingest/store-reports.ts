import { Prisma, type Transaction } from "@/lib/db/client";
import { storable } from "@/lib/db/storable";
import { baseName } from "@/lib/model/base-name";
import { projectOf, sortKeyOf } from "@/lib/model/keys";
import { type Analysis, RULES_VERSION } from "@/lib/signature";
import type { Derived } from "./derive-report";
import { storeThreadLinks } from "./links/store-thread-links";
import { removeCrashes, storeCrashes } from "./store-crashes";
import { storeSearchEntries } from "./store-search-entries";
import { markPeersUnsettled, markUnsettled } from "./unsettled";

const LONGEST_CELL = 500;

function cell(text: string | null | undefined): string | null {
  return text ? storable(text.slice(0, LONGEST_CELL)) : null;
}

function toRow(slug: string, { thread, crashes: [crash] }: Analysis): Prisma.ReportCreateManyInput {
  const topFrame = crash?.frames.find(
    (frame) => frame.function && frame.function === crash.signature.topFrame,
  );
  return {
    slug,
    key: thread.key,
    sortKey: sortKeyOf(thread.key),
    project: projectOf(thread.key),
    title: cell(thread.title) ?? cell(crash?.signature.text) ?? "(no title)",
    state: thread.state,
    labels: thread.labels ?? [],
    createdAt: thread.createdAt,
    closedAt: thread.closedAt,
    isExample: thread.isExample ?? false,
    rulesVersion: RULES_VERSION,
    kind: cell(crash?.kind),
    message: cell(crash?.message),
    topFrame: cell(crash?.signature.topFrame),
    file: cell(baseName(topFrame?.file ?? crash?.location?.file ?? "")),
    tool: cell(crash?.tool),
    version: cell(crash?.build.version),
    pass: cell(crash?.pass),
    architecture: cell(crash?.architecture),
    signatureHash: crash?.signature.hash ?? null,
    broadByRule: crash?.signature.broadReason ?? null,
  };
}

async function upsertRows(
  tx: Transaction,
  rows: Prisma.ReportCreateManyInput[],
): Promise<Map<string, number>> {
  const names = Object.keys(rows[0] ?? {}).map((name) => `"${name}"`);
  const columns = Prisma.raw(names.join());
  const stored = await tx.$queryRaw<{ slug: string; id: number }[]>`
    INSERT INTO "Report" (${columns})
    SELECT ${columns} FROM json_populate_recordset(NULL::"Report", ${JSON.stringify(rows)}::json)
    ON CONFLICT (slug) DO UPDATE SET (${columns}) = (${Prisma.raw(names.map((name) => `excluded.${name}`).join())})
    RETURNING slug, id`;
  return new Map(stored.map(({ slug, id }) => [slug, id]));
}

/** Writes everything that is derived from each thread alone. */
export async function storeReports(tx: Transaction, bySlug: Map<string, Derived>): Promise<void> {
  if (bySlug.size === 0) return;
  const slugs = [...bySlug.keys()];
  const earlier = await tx.$queryRaw<{ id: number }[]>`
    WITH marks AS (DELETE FROM "Unread" WHERE slug = ANY(${slugs}::text[]))
    SELECT id FROM "Report" WHERE slug = ANY(${slugs}::text[])`;
  if (earlier.length > 0) {
    const ids = earlier.map((report) => report.id);
    await markPeersUnsettled(tx, ids);
    await removeCrashes(tx, ids);
  }

  const derived = [...bySlug].map(([slug, report]) => ({ slug, ...report }));
  const ids = await upsertRows(
    tx,
    derived.map((report) => toRow(report.slug, report)),
  );
  const reports = derived.map((report) => ({ ...report, id: ids.get(report.slug) as number }));
  await storeCrashes(tx, reports);
  await storeThreadLinks(tx, reports);
  await storeSearchEntries(tx, reports);
  await markUnsettled(tx, slugs);
}
