import type { Answer } from "@/lib/contract/links";
import { type Build, familyOf } from "@/lib/crash";
import type { Reader } from "@/lib/db/client";
import { answer, readBuild } from "@/lib/fixes";
import { placeBuild } from "@/lib/store/place-build";
import { resolveSlug } from "@/lib/store/resolve-slugs";
import { getFixStatus } from "./get-fix-status";

type Question = {
  match: { report: string; verdict: "duplicate" | "likely" | "related" };
  /** What the log tells. */
  build: Build;
  /** What the user says, which is believed over the log. */
  stated?: string | null;
};

/** "Is it fixed in my version?", in one sentence. Null if the report was deleted meanwhile. */
export async function answerForBuild(db: Reader, { match, build, stated }: Question): Promise<Answer | null> {
  const slug = await resolveSlug(db, match.report);
  const fixStatus = await getFixStatus(db, slug);
  if (!fixStatus) return null;
  const given = stated?.trim() ? readBuild(stated) : build;
  const report = await db.report.findUnique({ where: { slug }, select: { tool: true } });
  const asked =
    given && (await placeBuild(db, given, given === build ? familyOf(report?.tool ?? null) : null));
  return answer(fixStatus, match.verdict === "duplicate", asked);
}
