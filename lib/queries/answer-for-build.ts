import type { Answer } from "@/lib/contract/links";
import { familyOf } from "@/lib/compilers";
import type { Build } from "@/lib/crash";
import type { Reader } from "@/lib/db/client";
import { answer, confirmedFixes, judgeBuild, landingOf, readBuild } from "@/lib/fixes";
import { placeBuild } from "@/lib/store/place-build";
import { resolveSlug } from "@/lib/store/resolve-slugs";
import { loadFixStatus, loadFixStatuses } from "@/lib/store/load-fix-statuses";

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
  const fixStatus = await loadFixStatus(db, slug);
  if (!fixStatus) return null;
  const given = stated?.trim() ? readBuild(stated) : build;
  const report = await db.report.findUnique({ where: { slug }, select: { tool: true } });
  const asked =
    given && (await placeBuild(db, given, given === build ? familyOf(report?.tool ?? null) : null));
  return answer(fixStatus, match.verdict === "duplicate", asked);
}

export type FixForBuild = { ref: string; date: Date | null; buildHasFix: boolean };

/**
 * For each of these reports that is fixed: its fix, and whether the build has it. `build` is a log's, or what
 * the user stated. `fallbackDate` stands for a trunk or unknown build.
 */
export async function fixesForBuild(
  db: Reader,
  slugs: string[],
  build: Build | string,
  fallbackDate?: Date | null,
): Promise<Map<string, FixForBuild>> {
  const given = typeof build === "string" ? readBuild(build) : build;
  const day = fallbackDate?.toISOString().slice(0, 10);
  const asked = given && (await placeBuild(db, { day, ...given }, null));
  const found = new Map<string, FixForBuild>();
  for (const [slug, status] of await loadFixStatuses(db, slugs)) {
    const fixes = confirmedFixes(status);
    const last = fixes.at(-1)?.change;
    if (!last) continue;
    const family = given === build ? familyOf(status.tool) : (asked?.family ?? null);
    const { latest } = landingOf(last);
    found.set(slug, {
      ref: last.ref,
      date: latest ? new Date(latest) : null,
      buildHasFix: asked !== null && fixes.every((fix) => judgeBuild(fix, { ...asked, family }) === "has"),
    });
  }
  return found;
}
