import type { Transaction } from "@/lib/db/client";
import { storable } from "@/lib/db/storable";
import { buildEntry, type Entry } from "@/lib/search/build-entry";
import type { Searchable } from "@/lib/search/searchable";
import { standingTerms, type Standing } from "@/lib/search/standing";
import { typedFormsOf } from "@/lib/search/typed-forms";

const prepared = new WeakMap<Searchable["thread"], Entry>();

/** Remembered for as long as the thread lives, so that an import can do this before it takes the lock. */
export function prepareSearchEntry(report: Searchable): Entry {
  const entry = prepared.get(report.thread) ?? buildEntry(report);
  prepared.set(report.thread, entry);
  return entry;
}

/** Rows go to the database as one JSON parameter. */
function toJson(rows: unknown[]): string {
  return JSON.stringify(rows, (_, value: unknown) => (typeof value === "string" ? storable(value) : value));
}

async function storeCompletions(tx: Transaction, entries: Entry[]): Promise<void> {
  const values = new Map(entries.flatMap((entry) => entry.values.map((one) => [one.name + one.value, one])));
  const rows = [...values.values()].flatMap((one) =>
    typedFormsOf(one).map((typed) => ({ typed, value: one.value })),
  );
  await tx.$executeRaw`
    INSERT INTO "SearchValue" (typed, value)
    SELECT convert_to(typed, 'UTF8'), value FROM json_to_recordset(${toJson(rows)}::json) AS r(typed text, value text)
    ON CONFLICT DO NOTHING`;
}

export async function storeSearchEntries(
  tx: Transaction,
  reports: (Searchable & { id: number })[],
): Promise<void> {
  if (reports.length === 0) return;
  const entries = reports.map((report) => ({ id: report.id, ...prepareSearchEntry(report) }));
  const rows = entries.map((entry) => ({ ...entry, terms: entry.terms.join("\n"), values: undefined }));
  await tx.$executeRaw`
    WITH given AS (
      SELECT * FROM json_to_recordset(${toJson(rows)}::json) AS r(
        id int, terms text, facets text[], words text, "byKey" text, "byCreated" text, "byClosed" text,
        "byTitle" text, "byFrame" text, "byPass" text, "byTool" text, "byVersion" text)
    ), entries AS (
      INSERT INTO "SearchEntry" AS e ("reportId", document, facets, standing, "textLength",
        "byKey", "byCreated", "byClosed", "byTitle", "byFrame", "byPass", "byTool", "byVersion")
      SELECT id, array_to_tsvector(string_to_array(terms, E'\n')), facets, '{}', octet_length(words),
        "byKey", "byCreated", "byClosed", "byTitle", "byFrame", "byPass", "byTool", "byVersion"
      FROM given
      ON CONFLICT ("reportId") DO UPDATE SET
        document = excluded.document || array_to_tsvector(e.standing), facets = excluded.facets,
        "textLength" = excluded."textLength", "byKey" = excluded."byKey", "byCreated" = excluded."byCreated",
        "byClosed" = excluded."byClosed", "byTitle" = excluded."byTitle", "byFrame" = excluded."byFrame",
        "byPass" = excluded."byPass", "byTool" = excluded."byTool", "byVersion" = excluded."byVersion"
    )
    INSERT INTO "SearchText" ("reportId", words) SELECT id, words FROM given
    ON CONFLICT ("reportId") DO UPDATE SET words = excluded.words`;
  await storeCompletions(tx, entries);
}

/** Brings `is:fixed` and its like up to date. Give it every member of a group whose fix changed. */
export async function settleSearchEntries(tx: Transaction, slugs: string[]): Promise<void> {
  const found = await tx.$queryRaw<(Standing & { id: number; standing: string[] })[]>`
    SELECT r.id, r.status, (SELECT standing FROM "SearchEntry" WHERE "reportId" = r.id),
      ARRAY(SELECT ref FROM "Fix" WHERE slug = r.slug AND status = 'confirmed') AS "fixRefs",
      (SELECT count(*) > 0 FROM "Fix" WHERE slug = r.slug AND status = 'confirmed' AND "isBackported")
        AS "isBackported",
      (SELECT count(*) > 0 FROM "Link" WHERE slug = r.slug AND kind = 'duplicate-of' AND status = 'confirmed')
        AS "isDuplicate",
      coalesce((SELECT "isFixed" FROM "Group" WHERE slug = r."groupSlug"), false) AS "isGroupFixed"
    FROM "Report" r WHERE r.slug = ANY(${slugs}::text[])`;
  const changed = found.flatMap((row) => {
    const standing = standingTerms(row);
    return String(standing) === String(row.standing) ? [] : { id: row.id, standing };
  });
  if (changed.length === 0) return;
  await tx.$executeRaw`
    UPDATE "SearchEntry" e
    SET document = ts_delete(document, e.standing) || array_to_tsvector(r.standing), standing = r.standing
    FROM json_to_recordset(${toJson(changed)}::json) AS r(id int, standing text[])
    WHERE e."reportId" = r.id AND e."reportId" = ANY(${changed.map(({ id }) => id)}::int[])`;
}
