import type { Reader } from "@/lib/db/client";
import type { Report } from "@/lib/db/generated/client";
import { CrashdexError } from "@/lib/model/errors";
import { keyFromUrl } from "@/lib/model/keys";
import { resolveSlug } from "./resolve-slugs";

/** The report that a key, a former key or an issue's URL names. */
export async function findReportRow(reader: Reader, key: string): Promise<Report | null> {
  const slug = await resolveSlug(reader, keyFromUrl(key.trim()) ?? key.trim());
  return reader.report.findUnique({ where: { slug } });
}

export function noSuchReport(key: string): CrashdexError {
  return new CrashdexError(
    "not-found",
    `There is no report ${key}. A key looks like llvm/llvm-project#12345.`,
  );
}
