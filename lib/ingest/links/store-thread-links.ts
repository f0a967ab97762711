import type { Transaction } from "@/lib/db/client";
import type { AnalyzedReport } from "../analyze-thread";

export async function storeThreadLinks(tx: Transaction, reports: AnalyzedReport[]): Promise<void> {
  await removeThreadLinks(
    tx,
    reports.map(({ slug }) => slug),
  );
}

export async function removeThreadLinks(tx: Transaction, slugs: string[]): Promise<void> {
  await tx.threadClaims.deleteMany({ where: { slug: { in: slugs } } });
}
