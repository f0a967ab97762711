import { dayOf, familyOf } from "@/lib/compilers";
import type { Answer } from "@/lib/contract/links";
import type { Crash } from "@/lib/crash";
import type { Reader } from "@/lib/db/client";
import { slugOf } from "@/lib/model/keys";
import {
  bugOf,
  familyOfStated,
  type Finding,
  findingOf,
  type FixStatus,
  landingOf,
  readBuild,
  UNKNOWN_USER_BUILD,
  type UserBuild,
} from "@/lib/releases";
import { loadFixStatuses } from "@/lib/store/load-fix-statuses";
import { placeBuild } from "@/lib/store/place-build";
import { answer } from "@/lib/wording";
import { findNearbyCommits } from "./find-nearby-commits";
import { LookupMemory } from "./matching/lookup-memory";

/** The build that crashed: what its log tells, and what the user states, which is believed over the log. */
export type CrashedBuild = Pick<Crash, "build"> & Partial<Pick<Crash, "tool">> & { stated?: string | null };

/** `report` is the key that the report has now, and no alias. */
type Question = CrashedBuild & { match: { report: string; verdict: "duplicate" | "likely" | "related" } };

/** The build to ask each report about. A version that names no compiler is that of the one that crashed. */
async function askedBuild(
  db: Reader,
  { build, tool, stated: given }: CrashedBuild,
  day?: string,
): Promise<(status: FixStatus) => UserBuild> {
  if (!given?.trim()) {
    const asked = await placeBuild(db, { day, ...build }, null);
    return (status) => ({ ...asked, family: familyOf(tool === undefined ? status.tool : tool) });
  }
  const stated = readBuild(given);
  if (!stated) return () => ({ ...UNKNOWN_USER_BUILD, isUnreadable: true });
  const family = tool ? familyOfStated(tool, stated) : null;
  // What the log says of the compiler's back end still holds if the stated version is the log's own.
  const basedOn = stated.version === build.version ? build.basedOn : undefined;
  const asked = { ...(await placeBuild(db, { day, basedOn, ...stated }, family)), isStated: true };
  return () => asked;
}

/**
 * What each of these reports means for a build, in a few queries however many they are.
 * `fallbackDate` stands for the day of a trunk or unknown build.
 */
async function findForBuild(
  db: Reader,
  slugs: string[],
  crashed: CrashedBuild,
  fallbackDate?: Date | null,
  memory = new LookupMemory(),
): Promise<Map<string, Finding>> {
  const buildFor = await askedBuild(
    db,
    crashed,
    fallbackDate ? dayOf(fallbackDate.toISOString()) : undefined,
  );
  const bugs = await memory.each("bug", slugs, async (missing) => {
    const statuses = [...(await loadFixStatuses(db, missing))];
    return new Map(statuses.map(([slug, status]) => [slug, bugOf(status)]));
  });
  return new Map([...bugs].map(([slug, bug]) => [slug, findingOf(bug, buildFor(bug.status))]));
}

/** "Is it fixed in my version?" Null if the report was deleted meanwhile. */
export async function answerForBuild(
  db: Reader,
  { match, ...crashed }: Question,
  memory = new LookupMemory(),
): Promise<Answer | null> {
  const slug = slugOf(match.report);
  const [finding] = (await findForBuild(db, [slug], crashed, null, memory)).values();
  if (!finding) return null;
  const nearby = await memory.once(`nearby ${slug}`, () => findNearbyCommits(db, finding.status));
  return answer(finding, { isSure: match.verdict === "duplicate", nearby });
}

/** `buildHasFix` is null where that cannot be told. */
export type FixForBuild = { ref: string; date: Date | null; buildHasFix: boolean | null };

/** For each of these reports that is fixed: its fix, and whether the build has it. */
export async function fixesForBuild(
  db: Reader,
  slugs: string[],
  crashed: CrashedBuild,
  fallbackDate?: Date | null,
  memory?: LookupMemory,
): Promise<Map<string, FixForBuild>> {
  const found = new Map<string, FixForBuild>();
  for (const [slug, { fix, outcome }] of await findForBuild(db, slugs, crashed, fallbackDate, memory)) {
    if (!fix) continue;
    const { latest } = landingOf(fix.change);
    const buildHasFix = outcome === "cannot-tell" ? null : outcome === "has-fix";
    found.set(slug, { ref: fix.change.ref, date: latest ? new Date(latest) : null, buildHasFix });
  }
  return found;
}
