import type { Database, Transaction } from "@/lib/db/client";
import { storableJson } from "@/lib/db/storable";
import type { DerivedReport } from "./derive-report";
import { storeCompletions } from "./store-completions";

export async function storeSearchEntries(tx: Transaction, reports: DerivedReport[]): Promise<void> {
  if (reports.length === 0) return;
  const rows = reports.map(({ id, entry, standing }) => ({
    id,
    ...entry,
    terms: entry.terms.join("\n"),
    values: undefined,
    standing,
  }));
  await tx.$executeRaw`
    WITH given AS (
      SELECT * FROM json_to_recordset(${storableJson(rows)}::json) AS r(
        id int, terms text, facets text[], standing text[], words text, "byKey" text, "byCreated" text, "byClosed" text,
        "byTitle" text, "byFrame" text, "byPass" text, "byTool" text, "byVersion" text)
    ), entries AS (
      INSERT INTO "SearchEntry" AS e ("reportId", document, facets, standing, "textLength",
        "byKey", "byCreated", "byClosed", "byTitle", "byFrame", "byPass", "byTool", "byVersion")
      SELECT id, array_to_tsvector(string_to_array(terms, E'\n') || standing), facets, standing, octet_length(words),
        "byKey", "byCreated", "byClosed", "byTitle", "byFrame", "byPass", "byTool", "byVersion"
      FROM given
      ON CONFLICT ("reportId") DO UPDATE SET
        document = ts_delete(excluded.document, excluded.standing) || array_to_tsvector(e.standing),
        facets = excluded.facets, "textLength" = excluded."textLength", "byKey" = excluded."byKey", "byCreated" = excluded."byCreated",
        "byClosed" = excluded."byClosed", "byTitle" = excluded."byTitle", "byFrame" = excluded."byFrame",
        "byPass" = excluded."byPass", "byTool" = excluded."byTool", "byVersion" = excluded."byVersion"
    )
    INSERT INTO "SearchText" ("reportId", words) SELECT id, words FROM given
    ON CONFLICT ("reportId") DO UPDATE SET words = excluded.words`;
  await storeCompletions(
    tx,
    reports.flatMap(({ entry }) => entry.values),
  );
}

/**
 * Moves new entries from the index's waiting list, which every search reads whole, into the index proper. Left to
 * itself the index does so in the middle of a batch, and readers of the embedded database wait for both.
 */
export async function mergeSearchEntries(db: Database): Promise<void> {
  await db.$executeRaw`SELECT gin_clean_pending_list('"SearchEntry_document_idx"')`;
}

/** Brings `is:fixed` and its like up to date. `terms` are by slug. */
export async function storeStatusTerms(tx: Transaction, terms: Map<string, string[]>): Promise<void> {
  const found = await tx.$queryRaw<{ id: number; slug: string; standing: string[] }[]>`
    SELECT id, slug, (SELECT standing FROM "SearchEntry" WHERE "reportId" = r.id)
    FROM "Report" r WHERE slug = ANY(${[...terms.keys()]}::text[])`;
  const changed = found.flatMap(({ id, slug, standing }) =>
    String(terms.get(slug)) === String(standing) ? [] : { id, standing: terms.get(slug) },
  );
  if (changed.length === 0) return;
  await tx.$executeRaw`
    UPDATE "SearchEntry" e
    SET document = ts_delete(document, e.standing) || array_to_tsvector(r.standing), standing = r.standing
    FROM json_to_recordset(${storableJson(changed)}::json) AS r(id int, standing text[])
    WHERE e."reportId" = r.id AND e."reportId" = ANY(${changed.map(({ id }) => id)}::int[])`;
}
