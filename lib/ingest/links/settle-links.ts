import type { Transaction } from "@/lib/db/client";

export async function settleLinks(tx: Transaction, slugs: string[]): Promise<void> {
  await tx.$executeRaw`UPDATE "Report" SET status = coalesce(state, 'unknown') WHERE slug = ANY(${slugs}::text[])`;
}
