import type { Answer } from "@/lib/contract/links";
import type { Build } from "@/lib/crash/types";
import type { Reader } from "@/lib/db/client";
import { getReportLinks } from "./get-report-links";
import { resolveSlug } from "./resolve-slugs";

type Question = {
  match: { report: string; verdict: "duplicate" | "likely" | "related" };
  build: Build;
  stated?: string | null;
};

export async function answerForBuild(db: Reader, { match }: Question): Promise<Answer> {
  const { sentence, workaround } = await getReportLinks(db, await resolveSlug(db, match.report));
  return { outcome: "no-fix", sentence, report: match.report, fix: null, workaround, asksForBuild: false };
}
