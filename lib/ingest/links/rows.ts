import { Prisma, type Transaction } from "@/lib/db/client";
import { storable } from "@/lib/db/storable";

/** JSON that `jsonb` accepts. Cutting a quote short can split a surrogate pair. */
export function storableJson(rows: unknown): string {
  return JSON.stringify(rows, (_, value: unknown) => (typeof value === "string" ? storable(value) : value));
}

export async function insertTokens(
  tx: Transaction,
  table: "ThreadToken" | "LinkDependency",
  rows: { token: string; slug: string }[],
): Promise<void> {
  if (rows.length === 0) return;
  await tx.$executeRaw`
    INSERT INTO ${Prisma.raw(`"${table}"`)} (token, slug)
    SELECT * FROM unnest(${rows.map(({ token }) => storable(token))}::text[], ${rows.map(({ slug }) => slug)}::text[])
    ON CONFLICT DO NOTHING`;
}
