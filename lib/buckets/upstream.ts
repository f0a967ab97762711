import type { Upstream } from "@/lib/contract/buckets";
import type { MatchedCrashJson } from "@/lib/contract/match";
import type { Database } from "@/lib/db/client";
import { parseStorable, storableJson } from "@/lib/db/storable";
import { answerForBuild, fixesForBuild } from "@/lib/queries/answer-for-build";
import { RULES_VERSION, type Signed } from "@/lib/signature";
import { resolveSlug } from "@/lib/store/resolve-slugs";

export type LookedUp = MatchedCrashJson & { detail: Signed };

/** Changes with whatever can change a match or its fix. It costs a few index probes, so it is asked for each log. */
export async function reportsStamp(db: Database): Promise<string> {
  const [row] = await db.$queryRaw<{ stamp: string }[]>`
    SELECT concat_ws(' ', (SELECT max(id) FROM "Report"), (SELECT max(id) FROM "Crash"), (SELECT max(id) FROM "Commit"),
      (SELECT max("readAt") FROM "Repository"), (SELECT count(*) + count("undoneAt") FROM "Decision"),
      (SELECT count(*) FROM "Unsettled"), current_date) AS stamp`;
  return `${RULES_VERSION} ${row?.stamp}`;
}

/** The report that a crash was filed as or matches, and what that means for the build that crashed. */
export async function upstreamOf(
  db: Database,
  crash: LookedUp,
  { filedAs, stated }: { filedAs: string | null; stated: string | null | undefined },
): Promise<Upstream | null> {
  const report = filedAs ?? crash.answer?.report;
  if (!report) return null;
  const crashed = { ...crash.detail, stated };
  const slug = await resolveSlug(db, report);
  const fix = (await fixesForBuild(db, [slug], crashed)).get(slug);
  const answer = filedAs
    ? await answerForBuild(db, { match: { report: slug, verdict: "duplicate" }, ...crashed })
    : crash.answer;
  const upstream: Upstream = {
    report,
    isSure: filedAs !== null || crash.matches[0]?.verdict === "duplicate",
    fix: fix?.ref ?? null,
    buildHasFix: answer?.outcome === "has-fix",
    sentence: answer?.sentence ?? null,
  };
  return parseStorable(storableJson(upstream)) as Upstream;
}
