import type { Answer } from "@/lib/contract/links";
import { familyOf } from "@/lib/crash/facts/build";
import type { Build } from "@/lib/crash/types";
import type { Reader } from "@/lib/db/client";
import { answer } from "@/lib/links/answer";
import { readBuild } from "@/lib/links/stated-build";
import { getStanding } from "./get-standing";
import { placeBuild } from "./place-build";
import { resolveSlug } from "./resolve-slugs";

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
  const standing = await getStanding(db, slug);
  if (!standing) return null;
  const given = stated?.trim() ? readBuild(stated) : build;
  const report = await db.report.findUnique({ where: { slug }, select: { tool: true } });
  const asked =
    given && (await placeBuild(db, given, given === build ? familyOf(report?.tool ?? null) : null));
  return answer(standing, match.verdict === "duplicate", asked);
}
