import type { Transaction } from "@/lib/db/client";

/** Marks the reports that these tokens name, and those whose links were worked out from them. */
export async function unsettleByTokens(tx: Transaction, tokens: string[]): Promise<void> {
  if (tokens.length === 0) return;
  const keys = tokens.filter((token) => /[#:]/.test(token));
  await tx.$executeRaw`
    INSERT INTO "Unsettled" (slug)
    SELECT slug FROM "LinkDependency" WHERE token = ANY(${tokens}::text[])
    UNION SELECT slug FROM "Report" WHERE slug = ANY(${keys}::text[])
    UNION SELECT slug FROM "Alias" WHERE alias = ANY(${keys}::text[])
    ON CONFLICT DO NOTHING`;
}
