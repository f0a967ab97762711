import { Prisma, type Transaction } from "@/lib/db/client";
import { storable } from "@/lib/db/storable";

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
