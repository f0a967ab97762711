import type { Transaction } from "@/lib/db/client";
import { storableJson } from "@/lib/db/storable";
import { type FilterValue, typedFormsOf } from "@/lib/search";

/** Notes the values for the search box to complete. Most are known, which a value's first form is enough to tell. */
export async function storeCompletions(tx: Transaction, values: FilterValue[]): Promise<void> {
  const distinct = new Map(values.map((one) => [`${one.name.replace(/^top/, "")} ${one.value}`, one]));
  const rows = [...distinct.values()]
    .map((one) => ({ value: one.value, forms: typedFormsOf(one) }))
    .filter(({ forms }) => forms.length > 0);
  await tx.$executeRaw`
    INSERT INTO "SearchValue" (typed, value)
    SELECT convert_to(unnest(forms), 'UTF8'), value
    FROM json_to_recordset(${storableJson(rows)}::json) AS given(value text, forms text[])
    WHERE (SELECT true FROM "SearchValue" WHERE typed = convert_to(forms[1], 'UTF8') AND value = given.value) IS NULL
    ON CONFLICT DO NOTHING`;
}
