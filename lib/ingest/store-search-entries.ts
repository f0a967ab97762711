import type { Database, Transaction } from "@/lib/db/client";
import { storableJson } from "@/lib/db/storable";
import type { DerivedReport } from "./derive-report";
import { storeCompletions } from "./store-completions";

export async function storeSearchEntries(tx: Transaction, reports: DerivedReport[]): Promise<void> {
  if (reports.length === 0) return;
  const rows = reports.map(({ id, entry, statusTerms }) => ({
    id,
    ...entry,
    values: undefined,
    statusTerms,
  }));
  await tx.$executeRaw`
    WITH given AS (
      SELECT * FROM json_to_recordset(${storableJson(rows)}::json) AS r(
        id int, terms text, facets text[], "statusTerms" text[], words text, "byKey" text, "byCreated" text, "byClosed" text,
        "byTitle" text, "byFrame" text, "byPass" text, "byTool" text, "byVersion" text)
    ), entries AS (
      INSERT INTO "SearchEntry" AS e ("reportId", document, facets, "statusTerms", "textLength",
        "byKey", "byCreated", "byClosed", "byTitle", "byFrame", "byPass", "byTool", "byVersion")
      SELECT id, array_to_tsvector(string_to_array(terms, E'\n') || "statusTerms"), facets, "statusTerms", octet_length(words),
        "byKey", "byCreated", "byClosed", "byTitle", "byFrame", "byPass", "byTool", "byVersion"
      FROM given
      ON CONFLICT ("reportId") DO UPDATE SET
        document = ts_delete(excluded.document, excluded."statusTerms") || array_to_tsvector(e."statusTerms"),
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
  const found = await tx.$queryRaw<{ id: number; slug: string; statusTerms: string[] }[]>`
    SELECT id, slug, (SELECT "statusTerms" FROM "SearchEntry" WHERE "reportId" = r.id)
    FROM "Report" r WHERE slug = ANY(${[...terms.keys()]}::text[])`;
  const changed = found.flatMap(({ id, slug, statusTerms }) =>
    String(terms.get(slug)) === String(statusTerms) ? [] : { id, statusTerms: terms.get(slug) },
  );
  if (changed.length === 0) return;
  await tx.$executeRaw`
    UPDATE "SearchEntry" e
    SET document = ts_delete(document, e."statusTerms") || array_to_tsvector(r."statusTerms"), "statusTerms" = r."statusTerms"
    FROM json_to_recordset(${storableJson(changed)}::json) AS r(id int, "statusTerms" text[])
    WHERE e."reportId" = r.id AND e."reportId" = ANY(${changed.map(({ id }) => id)}::int[])`;
}
