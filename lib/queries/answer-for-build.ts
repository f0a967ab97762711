import { dayOf, familyOf } from "@/lib/compilers";
import type { Answer } from "@/lib/contract/links";
import type { Build } from "@/lib/crash";
import type { Reader } from "@/lib/db/client";
import {
  answer,
  findAnswer,
  type FixStatus,
  landingOf,
  readBuild,
  UNKNOWN_USER_BUILD,
  type UserBuild,
} from "@/lib/fixes";
import { loadFixStatus, loadFixStatuses } from "@/lib/store/load-fix-statuses";
import { placeBuild } from "@/lib/store/place-build";
import { resolveSlug } from "@/lib/store/resolve-slugs";
import { findNearbyCommits } from "./find-nearby-commits";

type Question = {
  match: { report: string; verdict: "duplicate" | "likely" | "related" };
  /** What the log tells. */
  build: Build;
  /** What the user says, which is believed over the log. */
  stated?: string | null;
};

/** The build to ask each report about. A log's version is that of the compiler that crashed in the report. */
async function askedBuild(
  db: Reader,
  build: Build | string,
  day?: string,
): Promise<(status: FixStatus) => UserBuild | null> {
  const given = typeof build === "string" ? readBuild(build) : build;
  const asked = given && (await placeBuild(db, { day, ...given }, null));
  return ({ tool }) => (asked && given === build ? { ...asked, family: familyOf(tool) } : asked);
}

/** "Is it fixed in my version?" Null if the report was deleted meanwhile. */
export async function answerForBuild(db: Reader, { match, build, stated }: Question): Promise<Answer | null> {
  const status = await loadFixStatus(db, await resolveSlug(db, match.report));
  if (!status) return null;
  const buildFor = await askedBuild(db, stated?.trim() || build);
  const nearby = await findNearbyCommits(db, status);
  return answer(status, { isSure: match.verdict === "duplicate", asked: buildFor(status), nearby });
}

/** `buildHasFix` is null where that cannot be told. */
export type FixForBuild = { ref: string; date: Date | null; buildHasFix: boolean | null };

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
  const buildFor = await askedBuild(db, build, fallbackDate ? dayOf(fallbackDate.toISOString()) : undefined);
  const found = new Map<string, FixForBuild>();
  for (const [slug, status] of await loadFixStatuses(db, slugs)) {
    const { fix, outcome } = findAnswer(status, buildFor(status) ?? UNKNOWN_USER_BUILD);
    if (!fix) continue;
    const { latest } = landingOf(fix.change);
    found.set(slug, {
      ref: fix.change.ref,
      date: latest ? new Date(latest) : null,
      buildHasFix: outcome === "cannot-tell" ? null : outcome === "has-fix",
    });
  }
  return found;
}
